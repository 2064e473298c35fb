import { expect, test } from "vitest";
import { flatten, withFresh } from "./pages";

const page = (after, ids, next = ids.at(-1)) => ({ after, next, rows: [...ids].map((id) => ({ id })) });
const ids = (pages) =>
  flatten(pages)
    .rows.map(({ id }) => id)
    .join("");
const loaded = [page(null, "bc"), page("c", "de"), page("e", "f", null)];

test("a page that is read again keeps the pages after it", () => {
  expect(ids(withFresh(loaded, 1, [page("c", "de")]))).toBe("bcdef");
});

test("a new row never hides the one that it pushes off its page", () => {
  const pages = withFresh(loaded, 0, [page(null, "ab")]);
  expect([ids(pages), pages.at(-1).next]).toEqual(["ab", "b"]);
});

test("a row that moved to a later page is shown once", () => {
  expect(ids(withFresh(loaded, 2, [page("e", "bf", null)]))).toBe("bcdef");
});
