import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useState } from "react";
import { type AnyVariables, type UseQueryArgs, type UseQueryResponse, useQuery } from "urql";
import { useSession } from "./session";

const INTERVAL_MS = 2000;

/** `useQuery` that keeps itself fresh while its tab is in view. A failed refresh keeps the last data. */
export function useLiveQuery<Data, Variables extends AnyVariables>(
  args: UseQueryArgs<Variables, Data>,
): UseQueryResponse<Data, Variables> {
  const [result, refetch] = useQuery(args);
  const isVisible = useDocumentVisibility() === "visible";
  const isSignedIn = useSession().token !== null;
  const isIdle = !result.fetching && !result.stale;

  // The wait starts when an answer ends, so a slow server is never sent a queue of requests.
  useEffect(() => {
    if (!isVisible || !isSignedIn || !isIdle) return;
    const timer = setInterval(() => refetch({ requestPolicy: "network-only" }), INTERVAL_MS);
    return () => clearInterval(timer);
  }, [isVisible, isSignedIn, isIdle, refetch]);

  const [lastGood, setLastGood] = useState(result);
  if (result.data && result.data !== lastGood.data) setLastGood(result);
  const isSameRequest = lastGood.operation?.key === result.operation?.key;

  return [!result.data && isSameRequest ? { ...result, data: lastGood.data } : result, refetch];
}
