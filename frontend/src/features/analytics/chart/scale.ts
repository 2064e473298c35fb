/** Round, whole marks from zero to at least `highest`. */
export function ticksUpTo(highest: number): number[] {
  const rough = Math.max(highest, 4) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = [1, 2, 2.5, 5, 10].map((n) => n * power).find((n) => n >= rough && Number.isInteger(n)) ?? 1;
  return Array.from({ length: Math.ceil(Math.max(highest, 4) / gap) + 1 }, (_, index) => index * gap);
}

/** Which of `count` points get a label, when there is room for `most`. */
export function labelledPoints(count: number, most: number): number[] {
  const least = Math.ceil(count / Math.max(most, 1));
  // These keep hours on the same clock times, and days on the same weekday.
  const gap = [1, 2, 3, 4, 6, 7, 12, 14, 24].find((n) => n >= least) ?? Math.ceil(least / 24) * 24;
  return Array.from({ length: Math.ceil(count / gap) }, (_, index) => index * gap);
}
