import { useState } from "react";
import { useQuery } from "urql";
import { toWallTime } from "@/ui/time";
import { comparisonOf } from "./comparison";
import { type Interval, OwnReport, type Point, type Report, SharedReport } from "./operations";
import type { Source } from "./source";
import { useRested } from "./useRested";
import { useTicker } from "./useTicker";
import { addDays, type Range } from "./view/days";
import { intervalFor } from "./view/periods";
import { rangeOf, type View } from "./view/view";

const REFRESH_MS = 60_000;
// The API refuses any day before this.
const FIRST_DAY = "1970-01-01";

type Answer = { report: Report; eve?: { series: Point[] } };

/** The report for a view. The last one stays until the next has come, and it follows new clicks. */
export function useReport({ linkId, tag, secret }: Source, view: View, timeZone: string) {
  const now = toWallTime(Date.now(), timeZone);
  const today = now.slice(0, 10);
  const [earliestDay, setEarliestDay] = useState<string | null>(null);
  const chosen = rangeOf(view, today, earliestDay);
  const range: Range = {
    from: chosen.from,
    to: chosen.from <= today && today < chosen.to ? today : chosen.to,
  };
  const endsToday = range.to === today;
  const interval = intervalFor(range, view.interval);
  const eve = range.from > FIRST_DAY ? addDays(range.from, -1) : range.from;
  const asked = { ...range, filters: view.filters, interval, endsToday, eve };

  const own = useQuery({ query: OwnReport, variables: { ...asked, linkId, tag }, pause: Boolean(secret) });
  const shared = useQuery({
    query: SharedReport,
    variables: { ...asked, secret: secret ?? "" },
    pause: !secret,
  });
  const [{ fetching, stale, error, operation }, refetch] = secret ? shared : own;
  const answer = secret ? shared[0].data?.sharedReport : own[0].data;

  const [shown, setShown] = useState<{ answer: Answer; interval: Interval; asked: number }>();
  if (answer && operation && !fetching && answer !== shown?.answer) {
    if (answer.report.earliestDay !== earliestDay && !stale) setEarliestDay(answer.report.earliestDay);
    // Where all time begins is only known from an answer, so the first may be about the wrong days.
    else if (answer.report.from === range.from) {
      setShown({ answer, interval: operation.variables.interval, asked: operation.key });
    }
  }

  const reload = () => refetch({ requestPolicy: "cache-and-network" });
  const refresh = useRested(fetching || stale, reload);
  useTicker(REFRESH_MS, refresh);

  return {
    today,
    chosen,
    range,
    shown: shown && {
      report: shown.answer.report,
      interval: shown.interval,
      comparison: comparisonOf(shown.answer.report, shown.answer.eve?.series ?? [], now),
    },
    isLoading: fetching,
    isRevoked: shared[0].data?.sharedReport === null,
    // A refresh that fails leaves figures that are merely old. Those of another view would be wrong.
    error: !fetching && operation?.key !== shown?.asked ? error : undefined,
    reload,
    onNewClicks: () => endsToday && refresh(),
  };
}
