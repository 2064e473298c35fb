import type { Metric } from "../metrics";
import type { Interval, Point } from "../operations";
import { addDays, formatRange, type Range } from "../view/days";

export type ChartPoint = { tick: string; title: string; value: number; days: Range };

// A point's start is spelled in the workspace's own time, so it is read and written with no zone.
function formatter(options: Intl.DateTimeFormatOptions) {
  const dates = new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });
  return (start: string) => dates.format(new Date(`${start.slice(0, 16)}Z`));
}

const day = formatter({ month: "short", day: "numeric" });
const hour = formatter({ hour: "numeric" });
const month = formatter({ month: "short", year: "numeric" });
const fullDay = formatter({ weekday: "short", month: "short", day: "numeric", year: "numeric" });
const fullHour = formatter({
  weekday: "short",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export function chartPoints(
  period: Range & { series: Point[] },
  interval: Interval,
  metric: Metric,
): ChartPoint[] {
  return period.series.map(({ start, [metric]: value }, index) => {
    const from = start.slice(0, 10);
    if (interval === "HOUR") {
      const opensDay = period.from !== period.to && !period.series[index - 1]?.start.startsWith(from);
      return {
        value,
        days: { from, to: from },
        tick: (opensDay ? day : hour)(start),
        title: fullHour(start),
      };
    }
    const next = period.series[index + 1]?.start.slice(0, 10);
    const days = { from, to: next ? addDays(next, -1) : period.to };
    const title = interval === "DAY" ? fullDay(start) : formatRange(days);
    return { value, days, title, tick: (interval === "MONTH" ? month : day)(start) };
  });
}
