import { formatCount } from "@/ui/format";
import { nameOf, OTHER, UNKNOWN } from "../dimensions";
import { formatShare } from "../figures";
import type { Dimension, Row } from "../operations";
import classes from "./Bar.module.css";
import { Mark } from "./Mark";

type Props = { dimension: Dimension; row: Row; total: number; scale: ReturnType<typeof scaleOf> };

/** What drawing one row needs to know about the whole list. */
export function scaleOf(rows: readonly Row[]) {
  return {
    // The rest, taken together, may outweigh every row, and would leave them all stubs.
    longest: Math.max(1, ...rows.filter(({ value }) => value !== OTHER).map(({ clicks }) => clicks)),
    countWidth: `${Math.max(4, ...rows.map(({ clicks }) => formatCount(clicks).length))}ch`,
    hasOneDomain: new Set(rows.flatMap(({ link }) => (link ? new URL(link.shortUrl).host : []))).size < 2,
  };
}

/** The inside of a row: its name over its bar, its count and its share. */
export function Bar({ dimension, row, total, scale }: Props) {
  const name = nameOf(dimension, row);
  const note = row.link?.deleted ? "Deleted" : row.link?.title;
  return (
    <>
      <span className={classes.track} title={note ? `${name}\n${note}` : name}>
        {row.value !== OTHER && (
          <span
            className={classes.bar}
            data-unknown={row.value === UNKNOWN || undefined}
            style={{ width: `${(100 * row.clicks) / scale.longest}%` }}
          />
        )}
        <Mark dimension={dimension} value={row.value} />
        <bdi className={row.value === OTHER ? "truncate dimmed" : "truncate"}>
          {row.link && scale.hasOneDomain ? `/${row.link.slug}` : name}
        </bdi>{" "}
        {note && <bdi className={`truncate ${classes.note}`}>{note}</bdi>}
      </span>{" "}
      <span className={classes.count} style={{ width: scale.countWidth }}>
        {formatCount(row.clicks)}
      </span>{" "}
      <span className={classes.share}>{formatShare(row.clicks, total)}</span>
    </>
  );
}
