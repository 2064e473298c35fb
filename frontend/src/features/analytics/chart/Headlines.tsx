import { Tooltip, UnstyledButton, VisuallyHidden } from "@mantine/core";
import { ArrowDownRight, ArrowUpRight } from "lucide-react";
import { formatCount } from "@/ui/format";
import type { Comparison } from "../comparison";
import { formatChange } from "../figures";
import { METRIC_NAMES, METRICS } from "../metrics";
import type { Report } from "../operations";
import { useView } from "../view/useView";
import classes from "./Overview.module.css";

/** The four totals. Each is the button that puts it on the chart. */
export function Headlines({ report, comparison }: { report: Report; comparison: Comparison | null }) {
  const { view, show } = useView();
  return (
    <div className={classes.headlines}>
      {METRIC_NAMES.map((metric) => (
        <Tooltip
          key={metric}
          label={METRICS[metric].meaning}
          openDelay={600}
          disabled={metric === view.metric}
        >
          <UnstyledButton aria-pressed={metric === view.metric} onClick={() => show(metric)}>
            <span className={classes.label}>{METRICS[metric].label}</span>
            <span className={classes.figure}>{formatCount(report[metric])}</span>
            <span className={classes.change}>
              {comparison && (
                <Change now={report[metric]} before={comparison[metric]} isNeutral={metric === "botClicks"} />
              )}
            </span>
          </UnstyledButton>
        </Tooltip>
      ))}
    </div>
  );
}

function Change({ now, before, isNeutral }: { now: number; before: number; isNeutral: boolean }) {
  if (now === before) return "No change";
  if (before === 0) return "None before";
  const [Arrow, trend] = now > before ? [ArrowUpRight, "up"] : [ArrowDownRight, "down"];
  return (
    <>
      <b data-trend={isNeutral ? undefined : trend}>
        <Arrow size={14} />
        <VisuallyHidden>{trend} </VisuallyHidden>
        {formatChange(now, before)}
      </b>{" "}
      from {formatCount(before)}
    </>
  );
}
