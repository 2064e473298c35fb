import { expect, test } from "vitest";
import { hasAddress, linesOf } from "./pasted";

test("pasted lines lose their padding, whatever ends them", () => {
  expect(linesOf(" a \r\n\r\nb\rc\t\n")).toEqual(["a", "b", "c"]);
});

test.each([
  ["HTTPS://example.com/a b", true],
  ["example.com/page?x=1", true],
  ["bücher.example", true],
  ["Links:\nhttp://example.com", true],
  ["spring sale", false],
  ["someone@example.com", false],
  ["3.14", false],
])("%j offers to be shortened: %s", (text, isOffered) => {
  expect(hasAddress(text)).toBe(isOffered);
});
