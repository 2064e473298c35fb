import { getSession, refreshSession } from "./session";

/** `fetch` as the signed-in person. It renews an old token first, and tries again once if one is refused. */
export const sessionFetch: typeof fetch = async (input, init) => {
  if (new Headers(init?.headers).has("Authorization")) return fetch(input, init);
  const person = getSession().viewer?.id;
  // Another tab may have signed in as someone else, who must not get this person's edit.
  const currentToken = () => (getSession().viewer?.id === person ? getSession().token : null);
  if (currentToken() && Date.now() >= getSession().renewAt) await refreshSession();

  const token = currentToken();
  const response = await fetch(input, withToken(init, token));
  if (!token || !(await isUnauthenticated(response))) return response;

  if (currentToken() === token) await refreshSession();
  return currentToken() ? fetch(input, withToken(init, currentToken())) : response;
};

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
