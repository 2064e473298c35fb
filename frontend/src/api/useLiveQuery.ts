import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect } from "react";
import { type AnyVariables, type UseQueryArgs, type UseQueryResponse, useQuery } from "urql";
import { useSession } from "./session";

const INTERVAL_MS = 2000;

/** `useQuery` that keeps itself fresh while its tab is in view. */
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

  return [result, refetch];
}
