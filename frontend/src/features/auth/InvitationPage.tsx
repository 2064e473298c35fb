import { Anchor, Button, Text } from "@mantine/core";
import { useState } from "react";
import { useMutation, useQuery } from "urql";
import { graphql, type ResultOf } from "@/api/graphql";
import { endSession, SessionFields, useSession } from "@/api/session";
import { FormError } from "@/ui/FormError";
import { notifyError } from "@/ui/notify";
import { ErrorState } from "@/ui/states";
import { useApiForm } from "@/ui/useApiForm";
import { AuthLayout } from "./AuthLayout";
import { useEnter, useFragment } from "./links";
import { BackToSignIn } from "./MailLinkForm";
import { NewPasswordForm } from "./NewPasswordForm";
import { SignInOptions } from "./operations";
import { SignInForm } from "./SignInForm";
import { SingleSignOnButton } from "./SingleSignOnButton";

const Invitation = graphql(`query Invitation($token: String!) {
  invitation(token: $token) { email role workspaceName invitedBy canSignUp }
}`);

const Accept = graphql(
  `mutation InvitationAccept($token: String!) { payload: invitationAccept(token: $token) { ...SessionFields } }`,
  [SessionFields],
);

const SignUp = graphql(
  `mutation InvitationSignUp($input: NewPasswordInput!) {
    payload: invitationSignUp(input: $input) { ...SessionFields }
  }`,
  [SessionFields],
);

type Props = { token: string; invitation: NonNullable<ResultOf<typeof Invitation>["invitation"]> };

export function InvitationPage() {
  const token = useFragment("token");
  const [{ data, error }, refetch] = useQuery({ query: Invitation, variables: { token } });
  const isSignedIn = useSession().token !== null;

  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : null;
  const { invitation } = data;
  if (!invitation) {
    return (
      <AuthLayout
        title="This invitation has ended"
        description="It has expired, been used or been withdrawn. Ask for a new one."
      >
        <BackToSignIn />
      </AuthLayout>
    );
  }
  const role = invitation.role === "VIEWER" ? "a viewer" : `an ${invitation.role.toLowerCase()}`;
  const Next = isSignedIn ? Join : SignInOrUp;
  return (
    <AuthLayout
      title={`Join ${invitation.workspaceName}`}
      description={`${invitation.invitedBy} invites ${invitation.email} as ${role}.`}
    >
      <Next token={token} invitation={invitation} />
    </AuthLayout>
  );
}

function Join({ token, invitation }: Props) {
  const email = useSession().viewer?.email;
  const [, accept] = useMutation(Accept);
  const form = useApiForm({ initialValues: {}, send: () => accept({ token }), onSuccess: useEnter() });

  if (email !== invitation.email) {
    return (
      <>
        <Text size="sm">
          You are signed in as {email}. Sign out to go on as {invitation.email}.
        </Text>
        <Button onClick={() => endSession().catch(notifyError)}>Sign out</Button>
      </>
    );
  }
  return (
    <>
      <FormError message={form.error} />
      <Button loading={form.isSending} onClick={form.submit}>
        Accept the invitation
      </Button>
    </>
  );
}

function SignInOrUp({ token, invitation: { email, canSignUp } }: Props) {
  const [isNew, setNew] = useState(canSignUp);
  const [, signUp] = useMutation(SignUp);
  const options = useQuery({ query: SignInOptions })[0].data?.signInOptions;
  return (
    <>
      {isNew ? (
        <>
          <NewPasswordForm
            action="Create account and join"
            email={email}
            send={(password) => signUp({ input: { token, password } })}
          />
          <SingleSignOnButton />
        </>
      ) : (
        <SignInForm email={email} />
      )}
      {canSignUp ? (
        <Anchor component="button" size="sm" onClick={() => setNew(!isNew)}>
          {isNew ? "I already have an account" : "I have no account yet"}
        </Anchor>
      ) : (
        <Text size="sm" c="dimmed">
          {options?.sendsMail && options.invitedSignUp
            ? "No account yet? The link in the invitation's email creates one."
            : "No account yet? Ask this server's admin for one, then open this link again."}
        </Text>
      )}
    </>
  );
}
