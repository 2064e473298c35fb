import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { type Client, useClient } from "urql";
import { useOnChange } from "@/api/changes";
import { useSession } from "@/api/session";
import type { Link } from "../operations";
import { flatten, type ListPage, withFresh } from "./pages";
import { type ListQuery, readPage } from "./query";

const FRESH_MS = 3000;
const LOOK_AHEAD_ROWS = 40;

type Loaded = { key: string; pages: ListPage<Link>[] };

/** Lets Back return to a long list at the place where it was left. */
const lastLoaded = new WeakMap<Client, Loaded>();

/**
 * The links that match, read page by page as the rows in view near the end.
 * Only the pages in view are kept fresh, so a long list costs the server no more than a short one.
 */
export function usePages(query: ListQuery) {
  const client = useClient();
  const key = JSON.stringify(query);
  const [loaded, setLoaded] = useState(() =>
    lastLoaded.get(client)?.key === key ? lastLoaded.get(client) : undefined,
  );
  const [[firstRow, lastRow], setRowsInView] = useState<[number, number]>([0, 0]);
  const [changedAt, setChangedAt] = useState(() => performance.now());
  const [failure, setFailure] = useState<{ key: string; error: unknown; at: number }>();
  const refresh = () => setChangedAt(performance.now());
  useOnChange(refresh);

  // The last result stays on screen while the next one loads.
  const { rows, pageOfRow } = useMemo(() => flatten(loaded?.pages ?? []), [loaded]);
  const pages = loaded?.key === key ? loaded.pages : [];
  const hasMore = pages.at(-1)?.next !== null;
  const needsMore = hasMore && (pages.length === 0 || lastRow + LOOK_AHEAD_ROWS >= rows.length);
  const start = needsMore ? pages.length : (pageOfRow[firstRow] ?? 0);
  const end = needsMore ? start : (pageOfRow[lastRow + LOOK_AHEAD_ROWS] ?? pages.length - 1);

  const askedAt = Math.min(...pages.slice(start, end + 1).map((page) => page.askedAt));
  const failed = failure?.key === key ? failure : undefined;
  const triedAt = failed?.at ?? (needsMore ? Number.NEGATIVE_INFINITY : askedAt);
  const dueAt = triedAt < changedAt ? 0 : triedAt + FRESH_MS;

  const read = useEffectEvent(async (signal: AbortSignal) => {
    const at = performance.now();
    const fresh: ListPage<Link>[] = [];
    try {
      let after = pages[start - 1]?.next ?? null;
      do {
        const page = await readPage(client, query, after, signal);
        fresh.push({ ...page, after, askedAt: at });
        after = page.next;
      } while (after && start + fresh.length <= end);
    } catch (error) {
      if (!signal.aborted) setFailure({ key, error, at: performance.now() });
      return;
    }
    const next = { key, pages: withFresh(pages, start, fresh) };
    lastLoaded.set(client, next);
    setLoaded(next);
    setFailure(undefined);
  });

  const isVisible = useDocumentVisibility() === "visible";
  const isSignedIn = useSession().token !== null;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these changes what is to be read
  useEffect(() => {
    if (!isSignedIn || (!isVisible && dueAt > 0)) return;
    const reading = new AbortController();
    const timer = setTimeout(() => read(reading.signal), dueAt - performance.now());
    return () => {
      reading.abort();
      clearTimeout(timer);
    };
  }, [loaded, key, start, end, dueAt, changedAt, isVisible, isSignedIn]);

  return {
    links: loaded && rows,
    isCurrent: loaded?.key === key,
    hasMore,
    error: failed?.error,
    refresh,
    setRowsInView,
  };
}
