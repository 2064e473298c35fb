import { defaultParseSearch, defaultStringifySearch } from "@tanstack/react-router";
import { expect, test } from "vitest";
import { addDays, lengthOf, step } from "./days";
import { intervalFor, intervalsFor, PERIODS } from "./periods";
import { readView, writeView } from "./view";

const throughUrl = (view) => readView(defaultParseSearch(defaultStringifySearch(writeView(view))));

test("any value of a filter comes back from the address as it went in", () => {
  const values = ["12", "007", "1e3", "1.0", "true", "null", "[1]", '"q"', "a&b=c", "9".repeat(20), "日本"];
  for (const chosen of [values, ...values.map((value) => [value])]) {
    const filters = [{ dimension: "UTM_CAMPAIGN", values: chosen }];
    expect(throughUrl({ ...readView({}), filters }).filters).toEqual(filters);
  }
});

test("the default view has an empty address, and any other survives one", () => {
  expect(defaultStringifySearch(writeView(readView({})))).toBe("");
  const view = {
    period: { from: "2026-01-05", to: "2026-03-01" },
    zoom: { from: "2026-02-01", to: "2026-02-02" },
    interval: "HOUR",
    metric: "qrScans",
    compares: false,
    filters: [],
  };
  expect(throughUrl(view)).toEqual(view);
});

test("a mangled address gives the default view", () => {
  const mangled = {
    from: "2026-02-30",
    to: "2026-03-05",
    period: "constructor",
    zoom: "2026-02-02..2026-02-01",
  };
  expect(readView({ ...mangled, by: 3, show: [], country: "" })).toEqual(readView({}));
});

test("stepping keeps whole months whole, and other ranges their length", () => {
  expect(step({ from: "2028-03-01", to: "2028-03-31" }, -1)).toEqual({
    from: "2028-02-01",
    to: "2028-02-29",
  });
  expect(step(PERIODS.year.range("2028-06-15"), -1)).toEqual({ from: "2027-01-01", to: "2027-12-31" });
  expect(step({ from: "2026-12-27", to: "2027-01-02" }, 1)).toEqual({ from: "2027-01-03", to: "2027-01-09" });
});

test("every length of range has an interval that is on offer and within the API's 2,500 points", () => {
  const pointsADay = { HOUR: 24, DAY: 1, WEEK: 1 / 7, MONTH: 1 / 30.5 };
  for (let days = 0; days < 4000; days++) {
    const range = { from: "2020-01-01", to: addDays("2020-01-01", days) };
    const interval = intervalFor(range, "HOUR");
    expect(intervalsFor(range)).toContain(interval);
    expect(lengthOf(range) * pointsADay[interval]).toBeLessThan(2500);
  }
});
