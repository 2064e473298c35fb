/** Whose clicks a report counts: the workspace's, a tag's or a link's, or the link's behind a secret. */
export type Source = { linkId?: string; tag?: string; secret?: string };

export function isOneLink({ linkId, secret }: Source): boolean {
  return Boolean(linkId ?? secret);
}
