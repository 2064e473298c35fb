/** A stretch of a keyset-paged list. `next` is null at the list's end. */
export type ListPage<Row> = { after: string | null; next: string | null; rows: Row[]; askedAt: number };

/**
 * Puts freshly read pages in place of those from `start` on.
 * Later pages stay only if they still join up: otherwise rows could hide in the gap.
 */
export function withFresh<Row>(
  pages: ListPage<Row>[],
  start: number,
  fresh: ListPage<Row>[],
): ListPage<Row>[] {
  const later = pages.slice(start + fresh.length);
  return [...pages.slice(0, start), ...fresh, ...(later[0]?.after === fresh.at(-1)?.next ? later : [])];
}

/** Each row once, and the page that each is on. A row that moved between two reads is on two pages. */
export function flatten<Row extends { id: string }>(pages: ListPage<Row>[]) {
  const seen = new Set<string>();
  const rows: Row[] = [];
  const pageOfRow: number[] = [];
  for (const [number, page] of pages.entries()) {
    for (const row of page.rows) {
      if (seen.has(row.id)) continue;
      seen.add(row.id);
      rows.push(row);
      pageOfRow.push(number);
    }
  }
  return { rows, pageOfRow };
}
