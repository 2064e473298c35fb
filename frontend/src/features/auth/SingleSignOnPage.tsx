import { useNavigate } from "@tanstack/react-router";
import { useEffect } from "react";
import { useQuery } from "urql";
import { graphql } from "@/api/graphql";
import { startSession, useSession } from "@/api/session";
import { FormError } from "@/ui/FormError";
import { AuthLayout } from "./AuthLayout";
import { CodeForm } from "./CodeForm";
import { useFragment } from "./links";
import { SignInForm } from "./SignInForm";
import { RETURN_TO } from "./SingleSignOnButton";

const Notice = graphql(`query SignInNotice($token: String!) { signInNotice(token: $token) }`);

/** Where the server sends the browser once the provider has answered. */
export function SingleSignOnPage() {
  const [challenge, notice] = [useFragment("challenge"), useFragment("notice")];
  const [{ data }] = useQuery({ query: Notice, variables: { token: notice }, pause: !notice });
  const isSignedIn = useSession().token !== null;
  const navigate = useNavigate();
  useEffect(() => {
    if (isSignedIn)
      navigate({ ...JSON.parse(sessionStorage.getItem(RETURN_TO) ?? '{"to": "/"}'), replace: true });
  }, [isSignedIn, navigate]);

  if (isSignedIn) return null;
  if (challenge) {
    return (
      <AuthLayout title="One more step" description="This account also asks for a code.">
        <CodeForm challenge={challenge} onSignedIn={startSession} onBack={() => navigate({ to: "/" })} />
      </AuthLayout>
    );
  }
  return (
    <AuthLayout title="Sign in" description="Single sign-on did not go through.">
      <FormError message={data?.signInNotice ?? null} />
      <SignInForm />
    </AuthLayout>
  );
}
