import { useNavigate, useSearch } from "@tanstack/react-router";
import { useMemo } from "react";
import { isOfBots } from "../dimensions";
import type { Metric } from "../metrics";
import type { Dimension } from "../operations";
import { readView, toggled, type View, valuesOf, withValues, writeView } from "./view";

/** The view in the URL, and the ways to change it. Each change is a step that Back undoes. */
export function useView() {
  const search = useSearch({ strict: false });
  const navigate = useNavigate();
  const view = useMemo(() => readView(search), [search]);

  function change(changes: Partial<View>) {
    const next = (old: object) => ({ ...old, ...writeView({ ...readView({ ...old }), ...changes }) });
    navigate({ to: ".", search: next, resetScroll: false });
  }

  const filterBy = (dimension: Dimension, values: string[]) =>
    change({ filters: withValues(view.filters, dimension, values) });

  return {
    view,
    change,
    filterBy,
    toggle: (dimension: Dimension, value: string) =>
      filterBy(dimension, toggled(valuesOf(view.filters, dimension), value)),
    // No person passes a filter on bots.
    show: (metric: Metric) =>
      change({
        metric,
        filters: view.filters.filter(({ dimension }) => metric === "botClicks" || !isOfBots(dimension)),
      }),
    clear: () => change({ filters: [], zoom: undefined }),
    isNarrowed: view.filters.length > 0 || view.zoom !== undefined,
  };
}
