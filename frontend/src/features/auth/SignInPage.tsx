import { Anchor, Text } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useQuery } from "urql";
import { AuthLayout } from "./AuthLayout";
import { SignInOptions } from "./operations";
import { SetupInstructions } from "./SetupInstructions";
import { SignInForm } from "./SignInForm";

export function SignInPage() {
  const [{ data, fetching }] = useQuery({ query: SignInOptions });

  if (fetching && !data) return null;
  if (data?.setupNeeded) return <SetupInstructions />;
  return (
    <AuthLayout title="Sign in" description="Your links and their clicks are waiting.">
      <SignInForm />
      {data?.signInOptions.openSignUp && (
        <Text size="sm" c="dimmed" ta="center">
          New here?{" "}
          <Anchor component={Link} to="/sign-up" underline="always">
            Create an account
          </Anchor>
        </Text>
      )}
    </AuthLayout>
  );
}
