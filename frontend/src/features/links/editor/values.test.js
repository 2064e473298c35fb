import { expect, test } from "vitest";
import { changedIn, inputOf, valuesOf } from "./values";

const ZONE = "Asia/Tokyo";
const rule = {
  name: "Sale",
  startsAt: "2030-01-01T00:00:30+00:00",
  parameters: [{ name: "a", value: "b=c" }],
};
const link = {
  destination: "https://example.com/",
  maxClicks: 5,
  expiresAt: "2030-02-01T00:00:59+00:00",
  rules: [rule],
};
const initial = valuesOf(link, ZONE);

function sent(edits) {
  const values = { ...initial, ...edits };
  return changedIn(inputOf(values, ZONE, link.rules), values, initial);
}

test("only what was changed is sent, and an emptied field clears its value", () => {
  expect(sent({})).toEqual({});
  expect(sent({ maxClicks: "", expiresAt: "", password: null })).toEqual({
    maxClicks: null,
    expiresAt: null,
    password: null,
  });
  expect(sent({ startsAt: "2030-01-01T09:00" })).toEqual({ startsAt: "2030-01-01T00:00:00.000Z" });
});

test("renaming a rule leaves its conditions exactly as they were", () => {
  const { rules } = sent({ rules: [{ ...initial.rules[0], name: "Winter" }] });
  expect(rules).toMatchObject([{ ...rule, name: "Winter" }]);
});
