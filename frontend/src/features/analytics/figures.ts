const compact = new Intl.NumberFormat(undefined, { notation: "compact", maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat(undefined, { style: "percent" });

export function formatCompact(count: number): string {
  return compact.format(count);
}

/** Rounding never makes some look like none, or most look like all. */
export function formatShare(part: number, whole: number): string {
  const share = whole ? part / whole : 0;
  if (share > 0 && share < 0.01) return `<${percent.format(0.01)}`;
  return share > 0.99 && share < 1 ? `>${percent.format(0.99)}` : percent.format(share);
}

/** The size of a change, without its sign. Past tenfold, a multiple reads better than a percentage. */
export function formatChange(now: number, before: number): string {
  if (now >= before * 10) return `${formatCompact(Math.round(now / before))}×`;
  return formatShare(Math.abs(now - before), before);
}
