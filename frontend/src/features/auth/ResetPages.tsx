import { useMutation, useQuery } from "urql";
import { graphql, UserErrorFields } from "@/api/graphql";
import { SessionFields } from "@/api/session";
import { Snippet } from "@/ui/Snippet";
import { AuthLayout } from "./AuthLayout";
import { useFragment } from "./links";
import { BackToSignIn, MailLinkForm } from "./MailLinkForm";
import { NewPasswordForm } from "./NewPasswordForm";
import { SignInOptions } from "./operations";

const ResetRequest = graphql(
  `mutation PasswordResetRequest($email: String!) {
    payload: passwordResetRequest(email: $email) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

const Reset = graphql(
  `mutation PasswordReset($input: NewPasswordInput!) {
    payload: passwordReset(input: $input) { ...SessionFields }
  }`,
  [SessionFields],
);

export function ForgotPage() {
  const [{ data, fetching }] = useQuery({ query: SignInOptions });
  const [, request] = useMutation(ResetRequest);

  if (fetching) return null;
  if (data?.signInOptions.sendsMail === false) {
    return (
      <AuthLayout
        title="Reset your password"
        description="This server sends no email. Ask its admin for a reset link."
      >
        <Snippet label="Or run this on the server" text="waypost user reset-password you@example.com" />
        <BackToSignIn />
      </AuthLayout>
    );
  }
  return (
    <AuthLayout title="Reset your password" description="Get a link by email, and choose a new one.">
      <MailLinkForm
        send={request}
        afterwards="If that address has an account, a link is on its way. It works for an hour."
      />
      <BackToSignIn />
    </AuthLayout>
  );
}

export function ResetPage() {
  const token = useFragment("token");
  const [, reset] = useMutation(Reset);
  return (
    <AuthLayout title="Choose a password" description="You will be signed in here, and out everywhere else.">
      <NewPasswordForm
        action="Save the password"
        send={(password) => reset({ input: { token, password } })}
      />
      <BackToSignIn />
    </AuthLayout>
  );
}
