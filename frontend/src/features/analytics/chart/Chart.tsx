import { useElementSize } from "@mantine/hooks";
import { formatCount } from "@/ui/format";
import { formatCompact } from "../figures";
import classes from "./Chart.module.css";
import type { ChartPoint } from "./points";
import { labelledPoints, ticksUpTo } from "./scale";
import { useCursor } from "./useCursor";

type Props = {
  label: string;
  points: ChartPoint[];
  previous: ChartPoint[];
  /** The last point is still counting, so its fall is no trend. */
  isUnfinished: boolean;
  /** The points before this one could not be counted, which is not the same as zero. */
  firstCounted: number;
  onZoom?: (first: number, last: number) => void;
};

const HEIGHT = 240;
const LABEL_WIDTH = 76;
const ZOOM_HINT = matchMedia("(hover: none)").matches ? "Tap again to zoom in" : "Click or drag to zoom in";

export function Chart({ label, points, previous, isUnfinished, firstCounted, onZoom }: Props) {
  const { ref, width } = useElementSize();
  const { index, span, handlers } = useCursor(points.length, onZoom);
  const earlier = previous.slice(0, points.length);
  const ticks = ticksUpTo(Math.max(0, ...[...points, ...earlier].map(({ value }) => value)));
  const slot = width / points.length;
  const x = (at: number) => (at + 0.5) * slot;
  const y = (value: number) => HEIGHT * (1 - value / (ticks.at(-1) ?? 1));
  const corners = (series: ChartPoint[]) => series.map(({ value }, at) => `${x(at)},${y(value)}`);
  const line = corners(points).slice(firstCounted);
  const last = points.length - 1;
  const [point, before] = [points[index ?? last], earlier[index ?? last]];
  const isCounted = (index ?? last) >= firstCounted;
  const figure = point && isCounted ? formatCount(point.value) : "not counted";

  return (
    <div className={classes.chart}>
      <div
        ref={ref}
        role="slider"
        tabIndex={0}
        aria-label={`${label} over time`}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index ?? last}
        aria-valuetext={point && `${point.title}: ${figure}`}
        className={classes.plot}
        data-zooms={onZoom && ""}
        {...handlers}
      >
        <svg height={HEIGHT} aria-hidden="true">
          <linearGradient id="chart-fade" x2="0" y2="1">
            <stop stopColor="currentColor" stopOpacity={0.22} />
            <stop offset="1" stopColor="currentColor" stopOpacity={0.02} />
          </linearGradient>
          {ticks.map((tick) => (
            <g key={tick} transform={`translate(0 ${Math.round(y(tick)) + 0.5})`}>
              <line x2={width} className={classes.grid} />
              <text x={-10} dy="0.32em" textAnchor="end">
                {formatCompact(tick)}
              </text>
            </g>
          ))}
          {labelledPoints(points.length, Math.floor(width / LABEL_WIDTH)).map((at) => (
            <text key={at} x={x(at)} y={HEIGHT + 20} textAnchor={width - x(at) < 20 ? "end" : "middle"}>
              {points[at]?.tick}
            </text>
          ))}
          {span && (
            <rect x={span[0] * slot} width={(span[1] - span[0] + 1) * slot} height={HEIGHT} opacity={0.1} />
          )}
          <polyline points={corners(earlier).join(" ")} className={classes.earlier} />
          <polygon
            points={`${x(firstCounted)},${HEIGHT} ${line.join(" ")} ${x(last)},${HEIGHT}`}
            fill="url(#chart-fade)"
          />
          <polyline points={line.slice(0, isUnfinished ? -1 : undefined).join(" ")} />
          {isUnfinished && <polyline points={line.slice(-2).join(" ")} strokeDasharray="2 5" />}
          {point && isCounted && <circle cx={x(index ?? last)} cy={y(point.value)} r={4.5} />}
        </svg>
        {index !== null && point && (
          <div className={classes.tip} style={tipBeside(x(index), y(point.value), width)}>
            <Reading title={point.title} figure={figure} />
            {before && <Reading title={before.title} figure={formatCount(before.value)} isEarlier />}
            {isUnfinished && index === last && <small>Still counting</small>}
            {onZoom && <small>{ZOOM_HINT}</small>}
          </div>
        )}
      </div>
    </div>
  );
}

function tipBeside(x: number, y: number, width: number) {
  const within = (offset: number) => `min(${offset + 14}px, 100% - 14rem)`;
  // On a phone there is no room beside the point, so it also keeps to the other half.
  return {
    ...(x < width / 2 ? { left: within(x) } : { right: within(width - x) }),
    [width < 500 && y < HEIGHT / 2 ? "bottom" : "top"]: 4,
  };
}

function Reading({ title, figure, isEarlier }: { title: string; figure: string; isEarlier?: boolean }) {
  return (
    <p data-earlier={isEarlier}>
      <span>{title}</span>
      <b>{figure}</b>
    </p>
  );
}
