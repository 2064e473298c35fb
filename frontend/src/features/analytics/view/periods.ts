import type { Interval } from "../operations";
import { addDays, lengthOf, monthStart, type Range } from "./days";

type Period = { label: string; range: (today: string, earliestDay: string | null) => Range };

const lastDays = (days: number): Period => ({
  label: `Last ${days} days`,
  range: (today) => ({ from: addDays(today, 1 - days), to: today }),
});
const months = (day: string, first: number, last: number) => ({
  from: monthStart(day, first),
  to: addDays(monthStart(day, last + 1), -1),
});

export const PERIODS = {
  today: { label: "Today", range: (today) => ({ from: today, to: today }) },
  yesterday: { label: "Yesterday", range: (today) => ({ from: addDays(today, -1), to: addDays(today, -1) }) },
  "7d": lastDays(7),
  "30d": lastDays(30),
  "90d": lastDays(90),
  month: { label: "This month", range: (today) => months(today, 0, 0) },
  "last-month": { label: "Last month", range: (today) => months(today, -1, -1) },
  year: { label: "This year", range: (today) => months(`${today.slice(0, 4)}-01-01`, 0, 11) },
  "12m": { label: "Last 12 months", range: (today) => months(today, -11, 0) },
  all: {
    label: "All time",
    range: (today, earliest) => ({ from: earliest && earliest < today ? earliest : today, to: today }),
  },
} satisfies Record<string, Period>;

export type PeriodName = keyof typeof PERIODS;

export const INTERVALS: Record<Interval, string> = { HOUR: "Hour", DAY: "Day", WEEK: "Week", MONTH: "Month" };

/** Those that give a chart of more than one point, and of no more than can be drawn. */
export function intervalsFor(range: Range): Interval[] {
  const days = lengthOf(range);
  const fits = {
    HOUR: days <= 31,
    DAY: days > 1 && days <= 731,
    WEEK: days > 7 && days < 3660,
    MONTH: days > 31,
  };
  return (Object.keys(fits) as Interval[]).filter((interval) => fits[interval]);
}

export function intervalFor(range: Range, wanted?: Interval): Interval {
  if (wanted && intervalsFor(range).includes(wanted)) return wanted;
  const days = lengthOf(range);
  if (days <= 3) return "HOUR";
  if (days <= 120) return "DAY";
  return days <= 300 ? "WEEK" : "MONTH";
}
