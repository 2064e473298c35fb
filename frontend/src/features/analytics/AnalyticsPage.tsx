import { useNavigate, useSearch } from "@tanstack/react-router";
import { useViewer } from "@/api/session";
import { Page } from "@/ui/Page";
import { Dashboard } from "./Dashboard";
import { TagPicker } from "./toolbar/TagPicker";

export function AnalyticsPage() {
  // The router reads `?tag=2027` as a number.
  const tag = String(useSearch({ from: "/shell/analytics" }).tag ?? "") || undefined;
  const navigate = useNavigate({ from: "/analytics" });
  const picker = <TagPicker tag={tag} onChange={(tag) => navigate({ search: (old) => ({ ...old, tag }) })} />;
  return (
    <Page title="Analytics" actions={picker}>
      <Dashboard source={{ tag }} timeZone={useViewer().workspace.timeZone} />
    </Page>
  );
}
