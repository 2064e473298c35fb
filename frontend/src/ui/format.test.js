import { expect, test } from "vitest";
import { formatDay, shortenForDisplay } from "./format";

test.each([
  ["https://example.com/", "example.com"],
  ["http://example.com/a/", "example.com/a/"],
  ["https://example.com/?to=https://b.example/", "example.com/?to=https://b.example/"],
  ["mailto:a@example.com", "mailto:a@example.com"],
])("%s is shown as %s", (url, shown) => {
  expect(shortenForDisplay(url)).toBe(shown);
});

test("a day is that of the given zone", () => {
  expect(formatDay("2030-01-01T23:00:00Z", "Asia/Tokyo")).toBe(formatDay("2030-01-02T12:00:00Z", "UTC"));
});
