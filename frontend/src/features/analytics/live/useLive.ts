import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useQuery } from "urql";
import { useSession } from "@/api/session";
import { subscribe } from "@/api/subscriptions";
import type { Source } from "../source";
import { useRested } from "../useRested";
import { useTicker } from "../useTicker";
import { type Click, LiveClicks, RecentClicks } from "./operations";

const MOST_CLICKS = 50;
const REFRESH_MS = 30_000;
const WINDOW_MS = 30 * 60_000;

export type Live = ReturnType<typeof useLive>;

/** The last 30 minutes, kept up by a subscription while the tab is in view. A shared report has none. */
export function useLive({ linkId, tag, secret }: Source, onNewClicks: () => void) {
  const isVisible = useDocumentVisibility() === "visible";
  const session = useSession();
  const token = secret ? null : session.token;
  const [{ data, fetching, stale }, refetch] = useQuery({
    query: RecentClicks,
    variables: { linkId, tag },
    pause: !token,
  });
  const refresh = useRested(
    fetching || stale,
    () => token && refetch({ requestPolicy: "cache-and-network" }),
  );
  useTicker(REFRESH_MS, refresh);

  // Null while there is no stream.
  const [streamed, setStreamed] = useState<Click[] | null>(null);
  // The first message is empty, and counts too: clicks may have come before the stream began.
  const onMessage = useEffectEvent((sample: Click[]) => {
    setStreamed((earlier) => [...sample, ...(earlier ?? [])].slice(0, MOST_CLICKS));
    refresh();
    if (sample.length) onNewClicks();
  });

  useEffect(() => {
    if (!isVisible || !token) return;
    const unsubscribe = subscribe(
      LiveClicks,
      { linkId, tag },
      {
        token,
        onData: ({ liveClicks }) => onMessage(liveClicks.sample),
        onBreak: () => setStreamed(null),
      },
    );
    return () => {
      unsubscribe();
      setStreamed(null);
    };
  }, [linkId, tag, isVisible, token]);

  // A refresh that fails must not make it look as if nobody had come.
  const [recent, setRecent] = useState(data?.recentClicks);
  if (data && data.recentClicks !== recent) setRecent(data.recentClicks);

  // Catches the clicks that no stream brought: those before it began, or while it was broken.
  const known = useRef<Set<string>>(null);
  const onRecent = useEffectEvent((latest: Click[]) => {
    const seen = known.current && new Set([...known.current, ...(streamed ?? []).map(({ id }) => id)]);
    if (seen && latest.some(({ id }) => !seen.has(id))) onNewClicks();
    known.current = new Set(latest.map(({ id }) => id));
  });
  useEffect(() => recent && onRecent(recent.latest), [recent]);

  const byId = new Map([...(streamed ?? []), ...(recent?.latest ?? [])].map((click) => [click.id, click]));
  const clicks = [...byId.values()]
    .filter(({ at }) => Date.now() - Date.parse(at) < WINDOW_MS)
    .sort((one, other) => Date.parse(other.at) - Date.parse(one.at))
    .slice(0, MOST_CLICKS);
  return { recent, clicks, isStreaming: streamed !== null };
}
