import { useViewer } from "@/api/session";
import { Dashboard } from "./Dashboard";
import { ShareButton } from "./sharing/ShareButton";

export function LinkReport({ linkId }: { linkId: string }) {
  const { timeZone } = useViewer().workspace;
  return (
    <Dashboard
      key={linkId}
      source={{ linkId }}
      timeZone={timeZone}
      actions={<ShareButton linkId={linkId} />}
    />
  );
}
