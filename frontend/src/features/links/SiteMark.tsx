import type { CSSProperties } from "react";
import classes from "./SiteMark.module.css";

/** A site's initial, on a tint of its own. A favicon would tell other servers which links are looked at. */
export function SiteMark({ url, size = 36 }: { url: string; size?: number }) {
  const site = url.replace(/^[\w+.-]+:(\/\/)?(www\.)?/, "").split(/[/?#]/)[0] ?? "";
  const hue = [...site].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const style = { "--hue": hue, "--size": `${size}px` } as CSSProperties;
  return <span aria-hidden className={classes.mark} style={style} data-initial={site[0]} />;
}
