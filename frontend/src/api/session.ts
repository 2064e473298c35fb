import { useSyncExternalStore } from "react";
import { createClient, fetchExchange } from "urql";
import { graphql, type ResultOf, UserErrorFields } from "./graphql";
import { apiUrl } from "./urls";

export const SessionFields = graphql(
  `
    fragment SessionFields on SessionPayload {
      accessToken
      expiresIn
      challenge
      viewer { id email isAdmin role permissions workspace { id name timeZone } }
      userErrors { ...UserErrorFields }
    }
  `,
  [UserErrorFields],
);
const Refresh = graphql(
  `mutation SessionRefresh($workspaceId: ID) { sessionRefresh(workspaceId: $workspaceId) { ...SessionFields } }`,
  [SessionFields],
);
const Delete = graphql(`mutation SessionDelete { sessionDelete { userErrors { message } } }`);

export type SessionPayload = ResultOf<typeof SessionFields>;
export type Viewer = NonNullable<SessionPayload["viewer"]>;

/** A viewer with no token is a session that ended by itself: the screen stays, behind a sign-in dialog. */
export type Session = { viewer: Viewer | null; token: string | null; renewAt: number };

const SIGNED_OUT: Session = { viewer: null, token: null, renewAt: 0 };
// Each tab keeps its own workspace, through a reload too.
const TAB_WORKSPACE = "waypost-workspace";

const cookieClient = createClient({ url: apiUrl, exchanges: [fetchExchange] });
const listeners = new Set<() => void>();
let session = SIGNED_OUT;
let refreshing: Promise<void> | null = null;

function update(next: Session): void {
  session = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function getSession(): Session {
  return session;
}

export function useSession(): Session {
  return useSyncExternalStore(subscribe, getSession);
}

/** For screens inside the shell, which is only drawn for someone who has signed in. */
export function useViewer(): Viewer {
  const { viewer } = useSession();
  if (!viewer) throw new Error("useViewer was called outside the signed-in shell.");
  return viewer;
}

export function startSession({ accessToken, expiresIn, viewer }: SessionPayload): void {
  if (viewer) sessionStorage.setItem(TAB_WORKSPACE, viewer.workspace.id);
  update({ viewer, token: accessToken, renewAt: Date.now() + (expiresIn ?? 0) * 1000 * 0.9 });
}

/** Trades the refresh cookie for an access token. A failure to reach the server throws and ends nothing. */
export function refreshSession(): Promise<void> {
  // The cookie works once, so callers share a request, and tabs take turns where the browser has locks.
  refreshing ??= (async () => {
    await (navigator.locks ? navigator.locks.request("waypost-session", rotate) : rotate());
  })().finally(() => {
    refreshing = null;
  });
  return refreshing;
}

async function rotate(): Promise<void> {
  const before = session;
  const { data, error } = await cookieClient.mutation(Refresh, {
    workspaceId: sessionStorage.getItem(TAB_WORKSPACE),
  });
  if (!data) throw error;
  // Someone signed in or out while this was on its way, and that is the newer fact.
  if (session !== before) return;
  if (data.sessionRefresh.accessToken) startSession(data.sessionRefresh);
  else update({ ...SIGNED_OUT, viewer: session.viewer });
}

export async function endSession(): Promise<void> {
  const { error } = await cookieClient.mutation(Delete, {});
  if (error) throw error;
  update(SIGNED_OUT);
}
