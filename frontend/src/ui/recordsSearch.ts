import { useNavigate, useSearch } from "@tanstack/react-router";

/** A paged list's state, as the address holds it: the search, one filter, and the cursor. */
export type RecordsSearch = { q?: string; only?: string; after?: string };

export function parseRecordsSearch(search: Record<string, unknown>): RecordsSearch {
  // The router reads `?q=2024` as a number.
  const text = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value)) || undefined;
  return { q: text(search.q), only: text(search.only), after: text(search.after) };
}

/** A change that names no cursor goes back to the first page. */
export function useRecordsSearch() {
  const search = parseRecordsSearch(useSearch({ strict: false }));
  const navigate = useNavigate();
  const change = (changes: RecordsSearch) =>
    navigate({ to: ".", search: { ...search, after: undefined, ...changes }, replace: "q" in changes });
  return [search, change] as const;
}
