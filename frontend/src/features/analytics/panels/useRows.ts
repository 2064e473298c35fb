import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "urql";
import { DIMENSIONS, isOfBots, nameOf } from "../dimensions";
import { type Dimension, OwnRows, SharedRows } from "../operations";
import type { ReportInput } from "../useDownload";

export const MOST_ROWS = 300;

/** A dimension's long list, searched. */
export function useRows(dimension: Dimension, input: ReportInput, secret: string | undefined, typed: string) {
  const isSearchedHere = DIMENSIONS[dimension].name !== undefined;
  const [search] = useDebouncedValue(isSearchedHere ? "" : typed.trim(), 200);
  const asked = { dimension, search, first: MOST_ROWS };
  const { from, to, filters } = input;

  const own = useQuery({ query: OwnRows, variables: { ...asked, input }, pause: Boolean(secret) });
  const shared = useQuery({
    query: SharedRows,
    variables: { ...asked, from, to, filters, secret: secret ?? "" },
    pause: !secret,
  });
  const [{ error, fetching }, retry] = secret ? shared : own;
  const report = secret ? shared[0].data?.sharedReport?.report : own[0].data?.report;

  const wanted = isSearchedHere ? typed.trim().toLowerCase() : "";
  return {
    rows: report?.breakdown.filter((row) =>
      `${nameOf(dimension, row)} ${row.value}`.toLowerCase().includes(wanted),
    ),
    total: (report?.isAboutBots || isOfBots(dimension) ? report?.botClicks : report?.clicks) ?? 0,
    incompleteBefore: report?.incompleteBefore,
    isSearching: fetching || (!isSearchedHere && search !== typed.trim()),
    error,
    retry,
  };
}
