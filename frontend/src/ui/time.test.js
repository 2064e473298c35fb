import { expect, test } from "vitest";
import { formatAgo, formatMoment, fromWallTime, toWallTime } from "./time";

test.each([
  ["2030-07-01T09:00", "Europe/Berlin", "2030-07-01T07:00:00.000Z"],
  ["2030-01-01T00:00", "Asia/Kathmandu", "2029-12-31T18:15:00.000Z"],
  ["2030-10-27T02:30", "Europe/Berlin", "2030-10-27T00:30:00.000Z"],
  ["2030-10-27T03:30", "Europe/Berlin", "2030-10-27T02:30:00.000Z"],
  ["2030-03-31T02:30", "Europe/Berlin", "2030-03-31T01:30:00.000Z"],
])("%s in %s is %s", (wallTime, zone, instant) => {
  expect(fromWallTime(wallTime, zone)).toBe(instant);
});

test.each(["America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati"])(
  "a year of clock times in %s come back as they were typed",
  (zone) => {
    for (let instant = Date.UTC(2030, 0); instant < Date.UTC(2031, 0); instant += 37 * 3_600_000) {
      const wallTime = toWallTime(instant, zone);
      expect(toWallTime(fromWallTime(wallTime, zone), zone)).toBe(wallTime);
    }
  },
);

test("a moment names its zone, and a recent one is told by its distance", () => {
  expect(formatMoment("2030-01-01T00:00:00Z", "UTC")).toContain("UTC");
  const now = Date.parse("2030-01-01T12:00:00Z");
  expect(formatAgo("2030-01-01T11:59:30Z", now)).toBe("just now");
  expect(formatAgo("2030-01-01T09:10:00Z", now)).toBe("2 hours ago");
});
