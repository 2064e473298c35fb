import { expect, test } from "vitest";
import { readUtm, writeUtm } from "./utm";

test.each([
  ["https://a.example/p", "x y&z", "https://a.example/p?utm_source=x+y%26z"],
  ["https://a.example/?b=%7e&flag#top?no", "x", "https://a.example/?b=%7e&flag&utm_source=x#top?no"],
  ["https://a.example/?utm_source=a&b=1&utm_source=c", "x", "https://a.example/?utm_source=x&b=1"],
  ["https://a.example/?utm_source=a#top", "", "https://a.example/#top"],
])("%s with the source %j is %s", (url, value, result) => {
  expect(writeUtm(url, "source", value)).toBe(result);
  expect(readUtm(result, "source")).toBe(value);
});
