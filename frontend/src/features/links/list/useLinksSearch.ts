import { getRouteApi } from "@tanstack/react-router";
import type { LinksSearch } from "../search";

const route = getRouteApi("/shell/");

export const NO_FILTERS = {
  status: undefined,
  tag: undefined,
  domain: undefined,
  creator: undefined,
  broken: undefined,
};

/** The list's state in the address, and a way to change part of it. */
export function useLinksSearch() {
  const navigate = route.useNavigate();
  const change = (part: LinksSearch, replace = false) =>
    navigate({ search: (now) => ({ ...now, ...part }), replace });
  return [route.useSearch(), change] as const;
}
