import { sessionFetch } from "@/api/sessionFetch";
import { adminUrl } from "@/api/urls";

/** Sends the parts one after another, and tells the share that is done after each. */
export async function uploadParts(
  file: File,
  id: string,
  partSize: number,
  onProgress: (share: number) => void,
) {
  for (let start = 0; start < file.size; start += partSize) {
    const body = file.slice(start, start + partSize);
    await request(`imports/${id}/parts/${start / partSize}`, { method: "PUT", body });
    onProgress((start + body.size) / file.size);
  }
}

/** A plain link cannot carry the session's token. */
export async function download(path: string, name: string) {
  save(await (await request(path)).blob(), name);
}

export function save(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await sessionFetch(new URL(`../-/${path}`, adminUrl), init);
  if (response.ok) return response;
  const body: { error?: { message: string } } = await response.json().catch(() => ({}));
  throw new Error(body.error?.message ?? `The server, or a proxy before it, answered ${response.status}.`);
}
