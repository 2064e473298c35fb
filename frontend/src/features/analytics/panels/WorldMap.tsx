import { type MouseEvent, useMemo, useState } from "react";
import { formatCount } from "@/ui/format";
import { nameOf, OTHER, UNKNOWN } from "../dimensions";
import { formatShare } from "../figures";
import type { Row } from "../operations";
import { useView } from "../view/useView";
import { valuesOf } from "../view/view";
import { COUNTRIES, HEIGHT, WIDTH } from "./countries";
import classes from "./Shades.module.css";
import { shadeOf } from "./shade";

const codeUnder = ({ target }: MouseEvent) => (target as SVGElement).dataset.country;

/** A picture of the list beside it, which is the way in for a keyboard or a screen reader. */
export function WorldMap({ rows }: { rows: readonly Row[] }) {
  const { view, toggle } = useView();
  const [pointed, setPointed] = useState<{ code: string; left: number; top: number }>();
  const counts = useMemo(() => new Map(rows.map(({ value, clicks }) => [value, clicks])), [rows]);
  const total = rows.reduce((sum, row) => sum + row.clicks, 0);
  const chosen = valuesOf(view.filters, "COUNTRY");

  const land = useMemo(() => {
    const highest = rows.find(({ value }) => value !== UNKNOWN && value !== OTHER)?.clicks ?? 0;
    return COUNTRIES.map(({ name, code, outline }) => (
      <path
        key={name}
        d={outline}
        data-country={code}
        style={{ fill: shadeOf(counts.get(code) ?? 0, highest) }}
      />
    ));
  }, [rows, counts]);

  function point(event: MouseEvent) {
    const code = codeUnder(event);
    const { left, top } = event.currentTarget.getBoundingClientRect();
    setPointed(code ? { code, left: event.clientX - left, top: event.clientY - top } : undefined);
  }

  function choose(event: MouseEvent) {
    const code = codeUnder(event);
    if (code) toggle("COUNTRY", code);
  }

  const clicks = counts.get(pointed?.code ?? "") ?? 0;
  return (
    <div className={classes.map}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: each country is also a button in the list */}
      <svg
        role="img"
        aria-label="Map of countries"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        onPointerMove={(event) => event.pointerType === "mouse" && point(event)}
        onPointerLeave={() => setPointed(undefined)}
        onClick={choose}
      >
        {land}
        {COUNTRIES.filter(({ code }) => code === pointed?.code || chosen.includes(code)).map(
          ({ name, outline }) => (
            <path key={name} d={outline} className={classes.outlined} />
          ),
        )}
      </svg>
      {pointed && (
        <div className={classes.tip} style={{ left: pointed.left, top: pointed.top }}>
          {nameOf("COUNTRY", { value: pointed.code })}{" "}
          {chosen.length > 0 && !chosen.includes(pointed.code) ? (
            "· click to add"
          ) : (
            <>
              <b>{formatCount(clicks)}</b> {formatShare(clicks, total)}
            </>
          )}
        </div>
      )}
    </div>
  );
}
