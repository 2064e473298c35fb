import { LinkReport } from "@/features/analytics/LinkReport";
import { useLink } from "./useLink";

export function ReportTab() {
  return <LinkReport linkId={useLink().id} />;
}
