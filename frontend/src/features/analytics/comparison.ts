import { METRIC_NAMES, type Metric } from "./metrics";
import type { Point, Report } from "./operations";

export type Comparison = Record<Metric, number>;

/**
 * The previous period's figures, or null if some of its clicks are beyond a filter's reach.
 * Today is not over, so the hours that it has yet to reach are taken off that period's last day, the `eve`.
 */
export function comparisonOf({ previous, incompleteBefore }: Report, eve: Point[], now: string) {
  if (incompleteBefore || previous.incompleteBefore) return null;
  const clock = (wallTime: string) => wallTime.slice(11, 16);
  const later = eve.filter(({ start }) => clock(start) > clock(now));
  const figures = METRIC_NAMES.map((metric) => [
    metric,
    later.reduce((rest, hour) => rest - hour[metric], previous[metric]),
  ]);
  return Object.fromEntries(figures) as Comparison;
}
