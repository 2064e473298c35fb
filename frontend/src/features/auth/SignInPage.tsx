import { useQuery } from "urql";
import { AuthLayout } from "./AuthLayout";
import { SetupInstructions, SetupNeeded } from "./SetupInstructions";
import { SignInForm } from "./SignInForm";

export function SignInPage() {
  const [{ data, fetching }] = useQuery({ query: SetupNeeded });
  if (fetching) return null;
  if (data?.setupNeeded) return <SetupInstructions />;
  return (
    <AuthLayout title="Sign in" description="Your links and their clicks are waiting.">
      <SignInForm />
    </AuthLayout>
  );
}
