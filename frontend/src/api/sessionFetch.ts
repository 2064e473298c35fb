import { getSession, refreshSession } from "./session";

/** `fetch` as the signed-in person. It renews an old token first, and tries again once if one is refused. */
export const sessionFetch: typeof fetch = async (input, init) => {
  if (new Headers(init?.headers).has("Authorization")) return fetch(input, init);
  const sender = whoAndWhere();
  // The session may have passed to another person or workspace, which must not get this edit.
  const currentToken = () => (whoAndWhere() === sender ? getSession().token : null);
  if (currentToken() && Date.now() >= getSession().renewAt) await refreshSession();

  const token = currentToken();
  const response = await fetch(input, withToken(init, token));
  if (!token || !(await isUnauthenticated(response))) return response;

  if (currentToken() === token) await refreshSession();
  return currentToken() ? fetch(input, withToken(init, currentToken())) : response;
};

function whoAndWhere(): string {
  const { viewer } = getSession();
  return `${viewer?.id}/${viewer?.workspace.id}`;
}

function withToken(init: RequestInit | undefined, token: string | null): RequestInit {
  const headers = new Headers(init?.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  return { ...init, headers };
}

async function isUnauthenticated(response: Response): Promise<boolean> {
  if (!response.headers.get("Content-Type")?.includes("json")) return false;
  const body: { errors?: { extensions?: { code?: string } }[] } = await response.clone().json();
  return body.errors?.some((error) => error.extensions?.code === "UNAUTHENTICATED") ?? false;
}
