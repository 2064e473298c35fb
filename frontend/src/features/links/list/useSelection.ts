import { useCallback, useRef, useState } from "react";

const NONE: ReadonlySet<string> = new Set();

/** The chosen rows' ids. A change of `scope` empties it, so that no action reaches links out of sight. */
export function useSelection(scope: string, rows: readonly { id: string }[]) {
  const [chosen, setChosen] = useState({ scope, ids: NONE });
  if (chosen.scope !== scope) setChosen({ scope, ids: NONE });
  const latest = useRef({ rows, anchor: "" });
  latest.current.rows = rows;

  const toggle = useCallback((id: string, isRange = false) => {
    const { rows, anchor } = latest.current;
    latest.current.anchor = id;
    const ends = [isRange ? anchor : id, id]
      .map((end) => rows.findIndex((row) => row.id === end))
      .filter((at) => at >= 0);
    const span = rows.slice(Math.min(...ends), Math.max(...ends) + 1);
    setChosen(({ scope, ids }) => {
      const next = new Set(ids);
      for (const row of span) next[ids.has(id) ? "delete" : "add"](row.id);
      return { scope, ids: next };
    });
  }, []);

  const set = (ids: string[]) =>
    setChosen((now) => (now.scope === scope ? { scope, ids: new Set(ids) } : now));
  return { ids: chosen.ids, toggle, set };
}

export type Selection = ReturnType<typeof useSelection>;
