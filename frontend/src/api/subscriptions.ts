import type { TadaDocumentNode } from "gql.tada";
import { createClient } from "graphql-ws";
import { stringifyDocument } from "urql";
import { apiUrl } from "./urls";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;

type Listener<Data> = { token: string; onData: (data: Data) => void; onBreak: () => void };

/** Follows a subscription over a WebSocket of its own, and starts it again whenever it ends. */
export function subscribe<Data, Variables extends Record<string, unknown>>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { token, onData, onBreak }: Listener<Data>,
): () => void {
  const client = createClient({
    url: apiUrl.replace(/^http/, "ws"),
    connectionParams: { Authorization: `Bearer ${token}` },
    // Its own retries cover a broken socket, but not a subscription that the server has ended.
    retryAttempts: 0,
  });
  let [wait, isStopped] = [FIRST_WAIT_MS, false];
  let results: AsyncIterableIterator<{ data?: Data | null }> | undefined;

  async function follow() {
    if (isStopped) return;
    try {
      results = client.iterate<Data>({ query: stringifyDocument(document), variables });
      for await (const { data } of results) {
        if (isStopped || !data) break;
        wait = FIRST_WAIT_MS;
        onData(data);
      }
    } catch {
      // Whatever broke it, the remedy is the same.
    }
    if (isStopped) return;
    onBreak();
    setTimeout(follow, wait);
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }

  follow();
  return () => {
    isStopped = true;
    // The socket then closes by itself. Disposing of the client would close it under a subscription that is starting.
    results?.return?.();
  };
}
