import { UnstyledButton } from "@mantine/core";
import { countOf } from "@/ui/format";
import classes from "./LivePanel.module.css";
import type { Live } from "./useLive";

export const LIVE_ID = "live-visits";

/** What is happening now, at the top of the page. It leads down to the feed. */
export function Pulse({ live: { recent, isStreaming } }: { live: Live }) {
  if (!recent) return null;
  return (
    <UnstyledButton
      className={classes.pulse}
      data-streaming={isStreaming || undefined}
      onClick={() => document.getElementById(LIVE_ID)?.scrollIntoView({ block: "center" })}
    >
      {countOf(recent.clicks, "click")} in the last 30 minutes
    </UnstyledButton>
  );
}
