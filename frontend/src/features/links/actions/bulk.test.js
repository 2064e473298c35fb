import { expect, test } from "vitest";
import { inBulk } from "./bulk";

test("each row is done or refused with its reason, even when a later call fails", async () => {
  const judge = (row) => ({ userErrors: row === 7 ? [{ field: "slug", message: "Taken." }] : [] });
  const send = async (part) =>
    part[0] < 2000
      ? { data: { payload: { userErrors: [], results: part.map(judge) } } }
      : { error: new Error("Down.") };
  const { done, refused } = await inBulk([...Array(2002).keys()], send);
  expect(done).toHaveLength(1999);
  expect(refused.map(({ row, message }) => `${row} ${message}`)).toEqual([
    "7 Taken.",
    "2000 Down.",
    "2001 Down.",
  ]);
});
