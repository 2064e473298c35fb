import { Snippet } from "@/ui/Snippet";
import { AuthLayout } from "./AuthLayout";

export function SetupInstructions() {
  return (
    <AuthLayout
      title="Almost there"
      description="Nobody has an account yet. To create the first, open the set-up link that Waypost printed when it started."
    >
      <Snippet label="Or run this on the server" text="waypost user create you@example.com --admin" />
    </AuthLayout>
  );
}
