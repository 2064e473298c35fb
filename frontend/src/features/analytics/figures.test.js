import { expect, test } from "vitest";
import { ticksUpTo } from "./chart/scale";
import { comparisonOf } from "./comparison";
import { topRows } from "./dimensions";
import { formatChange, formatShare } from "./figures";

test("a share is never rounded to none or to all", () => {
  const shares = [0, 1, 500, 999, 1000].map((part) => formatShare(part, 1000));
  expect(shares).toEqual(["0%", "<1%", "50%", ">99%", "100%"]);
  expect([formatChange(15, 10), formatChange(0, 10), formatChange(250, 10)]).toEqual(["50%", "100%", "25×"]);
});

test("a chart's marks are whole, few, and reach its highest point", () => {
  for (let highest = 0; highest < 1e10; highest = Math.ceil(highest * 1.07 + 1)) {
    const ticks = ticksUpTo(highest);
    expect(ticks.every(Number.isInteger) && ticks.length <= 6 && ticks.at(-1) >= highest).toBe(true);
  }
});

test("a shortened list still adds up", () => {
  const rows = Object.entries({ a: 5, b: 4, c: 3, "(other)": 9 }).map(([value, clicks]) => ({
    value,
    clicks,
  }));
  expect(topRows(rows, 3)).toEqual([rows[0], rows[1], { value: "(other)", clicks: 12 }]);
});

test("a period that ends today is compared with the one before, up to the same hour", () => {
  const counts = (clicks) => ({ clicks, visitors: 0, qrScans: 0, botClicks: 0 });
  const eve = ["09", "10", "11"].map((hour) => ({ start: `2027-01-01T${hour}:00:00+05:45`, ...counts(10) }));
  expect(comparisonOf({ previous: counts(100) }, eve, "2027-01-02T10:20").clicks).toBe(90);
  expect(comparisonOf({ previous: { ...counts(1), incompleteBefore: "2026-10-04" } }, [], "")).toBeNull();
});
