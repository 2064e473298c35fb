export type LinksSearch = { q?: string; after?: string };

declare module "@tanstack/react-router" {
  interface HistoryState {
    /** The cursors of the pages before this one. The API only pages forwards. */
    newerCursors?: (string | undefined)[];
  }
}

/** The router reads `?q=2024` as a number. */
export function parseLinksSearch({ q, after }: Record<string, unknown>): LinksSearch {
  const text = (value: unknown) => String(value ?? "") || undefined;
  return { q: text(q), after: text(after) };
}
