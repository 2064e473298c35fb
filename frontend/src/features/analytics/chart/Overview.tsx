import { Paper, SegmentedControl, UnstyledButton } from "@mantine/core";
import { countOf } from "@/ui/format";
import type { Comparison } from "../comparison";
import { METRICS } from "../metrics";
import { incompleteNotice, Notice } from "../Notice";
import type { Interval, Report } from "../operations";
import type { Source } from "../source";
import { formatRange } from "../view/days";
import { INTERVALS, intervalsFor } from "../view/periods";
import { useView } from "../view/useView";
import { Chart } from "./Chart";
import { Headlines } from "./Headlines";
import { NoClicks } from "./NoClicks";
import classes from "./Overview.module.css";
import { chartPoints } from "./points";

type Props = {
  source: Source;
  report: Report;
  interval: Interval;
  comparison: Comparison | null;
  today: string;
};

export function Overview({ source, report, interval, comparison, today }: Props) {
  const { view, change, isNarrowed } = useView();
  const isAllTime = view.period === "all" && !view.zoom;
  const canCompare = comparison !== null && !isAllTime;
  const isBlank = report.clicks === 0 && view.metric !== "botClicks" && !isNarrowed;
  const undated = view.metric === "botClicks" ? report.importedBotClicks : report.importedClicks;
  // Hours yet to come are left off, unless their clicks show that this device's clock is behind.
  const last = report.series.findLastIndex(
    (point) => Date.parse(point.start) <= Date.now() || point.clicks + point.botClicks > 0,
  );
  const series = report.series.slice(0, Math.max(last, 0) + 1);
  const points = chartPoints({ ...report, series }, interval, view.metric);

  function zoom(first: number, last: number) {
    const [from, to] = [points[first]?.days.from, points[last]?.days.to];
    if (from && to) change({ zoom: { from, to }, interval: undefined });
  }

  return (
    <Paper component="section" aria-label="Overview" withBorder className={classes.overview}>
      <Headlines report={report} comparison={canCompare ? comparison : null} />
      <div className={classes.body}>
        <div className={classes.line}>
          <p className={classes.meaning}>{METRICS[view.metric].meaning}</p>
          <SegmentedControl
            aria-label="Interval"
            size="xs"
            value={interval}
            data={(Object.keys(INTERVALS) as Interval[]).map((value) => ({
              value,
              label: INTERVALS[value],
              disabled: !intervalsFor(report).includes(value),
            }))}
            onChange={(value) => change({ interval: value })}
          />
        </div>
        <div className={classes.stage}>
          {isBlank ? (
            <NoClicks report={report} source={source} />
          ) : (
            <Chart
              label={METRICS[view.metric].label}
              points={points}
              previous={
                canCompare && view.compares ? chartPoints(report.previous, interval, view.metric) : []
              }
              isUnfinished={report.to === today}
              firstCounted={points.filter(({ days }) => days.to < (report.incompleteBefore ?? "")).length}
              onZoom={report.from === report.to ? undefined : zoom}
            />
          )}
          <div className={classes.notices}>
            {report.incompleteBefore && <Notice>{incompleteNotice(report.incompleteBefore)}</Notice>}
            {report.isRecutting && (
              <Notice>The time zone has just changed. Earlier clicks are still moving to its days.</Notice>
            )}
          </div>
        </div>
        <div className={classes.line}>
          <div className={classes.legend}>
            <span>{formatRange(report)}</span>
            {canCompare && (
              <UnstyledButton
                aria-label={`Compare with ${formatRange(report.previous)}`}
                aria-pressed={view.compares}
                onClick={() => change({ compares: !view.compares })}
              >
                {formatRange(report.previous)}
              </UnstyledButton>
            )}
            {!comparison && !isAllTime && <p>The period before is too old to filter</p>}
          </div>
          {undated > 0 && <p>Not shown: {countOf(undated, "imported click")} with no date</p>}
          <p>{report.timeZone.replaceAll("_", " ")} time</p>
        </div>
      </div>
    </Paper>
  );
}
