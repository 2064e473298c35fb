/** The colour for a count. A curve below 1 keeps small counts in sight beside a very large one. */
export function shadeOf(count: number, highest: number, curve = 0.5): string {
  const strength = count ? 10 + 90 * (count / highest) ** curve : 0;
  return `color-mix(in oklab, var(--report-ink) ${strength.toFixed()}%, var(--report-empty))`;
}
