import { CombinedError } from "urql";
import { expect, test } from "vitest";
import { describeError, placeErrors } from "./errors";

test("every error is shown, beside its field if the form has one", () => {
  const errors = [
    { field: "slug", message: "Taken." },
    { field: "slug", message: "Too long." },
    { field: "token", message: "Used." },
    { field: null, message: "Slow down." },
  ];
  expect(placeErrors(errors, ["slug"])).toEqual({
    byField: { slug: "Taken. Too long." },
    general: "Used. Slow down.",
  });
});

test("the server's own words are preferred, and a lost connection is named", () => {
  expect(describeError(new CombinedError({ graphQLErrors: ["Sign in."] }))).toBe("Sign in.");
  expect(describeError(new CombinedError({ networkError: new Error("x") }))).toMatch(/could not be reached/);
});
