import { useViewer } from "@/api/session";
import { formatAgo, formatMoment } from "./time";

/** An instant in the workspace's zone, or with `ago`, its distance from now. */
export function Moment({ at, ago }: { at: string; ago?: boolean }) {
  const exact = formatMoment(at, useViewer().workspace.timeZone);
  return (
    <time dateTime={at} title={ago ? exact : undefined}>
      {ago ? formatAgo(at) : exact}
    </time>
  );
}
