const WIDTH = 88;
const HEIGHT = 26;

/** The shape of a series, scaled to its own peak. */
export function Sparkline({ values, label }: { values: readonly number[]; label: string }) {
  const peak = Math.max(...values, 0);
  const step = WIDTH / Math.max(values.length - 1, 1);
  const line = values
    .map(
      (value, index) =>
        `${(index * step).toFixed(1)},${(HEIGHT - 2 - (value / (peak || 1)) * (HEIGHT - 4)).toFixed(1)}`,
    )
    .join(" ");
  const color = peak ? "var(--mantine-color-anchor)" : "var(--app-border)";
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      height={HEIGHT}
      preserveAspectRatio="none"
      role="img"
      style={{ color }}
    >
      <title>{label}</title>
      <polygon points={`0,${HEIGHT - 2} ${line} ${WIDTH},${HEIGHT - 2}`} fill="currentColor" opacity={0.12} />
      <polyline points={line} fill="none" stroke="currentColor" strokeWidth={1.5} strokeLinejoin="round" />
    </svg>
  );
}
