import { VisuallyHidden } from "@mantine/core";
import { useState } from "react";
import { countOf } from "@/ui/format";
import type { Report } from "../operations";
import { Panel } from "./Panel";
import classes from "./Shades.module.css";
import { shadeOf } from "./shade";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", timeZone: "UTC" });
const HOURS = Array.from({ length: 24 }, (_, hour) => clock.format(hour * 3_600_000));

/** Clicks by weekday and hour. It is a table, so that a screen reader can walk it. */
export function WeekPanel({ report }: { report: Report }) {
  const counts = report.weekdayHours.flat();
  const highest = Math.max(...counts);
  const [pointed, setPointed] = useState<number | null>(null);
  const describe = (cell: number) =>
    `${WEEKDAYS[Math.floor(cell / 24)]}, ${HOURS[cell % 24]}: ${countOf(counts[cell] ?? 0, report.isAboutBots ? "visit" : "click")}`;

  const footer = (
    <>
      <span>
        {pointed === null
          ? highest > 0 && `Busiest on ${describe(counts.indexOf(highest))}`
          : describe(pointed)}
      </span>
      <span aria-hidden className={classes.scale} />
    </>
  );
  return (
    <Panel title="Days and hours" footer={footer}>
      <table
        className={classes.week}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(null)}
      >
        <thead>
          <tr>
            <td />
            {HOURS.map((hour, index) => (
              <th key={hour} scope="col">
                {index % 6 ? <VisuallyHidden>{hour}</VisuallyHidden> : <span>{hour}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {WEEKDAYS.map((weekday, day) => (
            <tr key={weekday}>
              <th scope="row">{weekday.slice(0, 3)}</th>
              {report.weekdayHours[day]?.map((count, hour) => (
                <td
                  key={HOURS[hour]}
                  aria-label={String(count)}
                  style={{ background: shadeOf(count, highest, 1) }}
                  onPointerEnter={() => setPointed(day * 24 + hour)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
