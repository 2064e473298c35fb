import { useViewer } from "@/api/session";
import { Page } from "@/ui/Page";
import { ApiKeysSection } from "./ApiKeysSection";
import { PasswordSection } from "./PasswordSection";

export function AccountPage() {
  return (
    <Page title="Account" description={useViewer().email}>
      <ApiKeysSection />
      <PasswordSection />
    </Page>
  );
}
