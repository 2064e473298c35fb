import type { OperationResult } from "urql";
import { describeError, type UserError } from "@/api/errors";
import { payloadOf } from "@/api/mutate";

const ROWS_A_CALL = 1000;

type Result = { userErrors: readonly UserError[] };
export type Sent<Row = Result> = PromiseLike<
  Pick<OperationResult<{ payload: Result & { results: Row[] } }>, "data" | "error">
>;

/** Sends any number of rows, in as many calls as it takes. Each ends up either done or refused, with why. */
export async function inBulk<Row, Outcome extends Result>(rows: Row[], send: (part: Row[]) => Sent<Outcome>) {
  const outcomes: Outcome[] = [];
  let stop: UserError = { field: null, message: "" };
  try {
    for (let start = 0; start < rows.length; start += ROWS_A_CALL) {
      outcomes.push(...(await payloadOf(send(rows.slice(start, start + ROWS_A_CALL)))).results);
    }
  } catch (error) {
    stop = { field: null, message: describeError(error) };
  }
  const done: { row: Row; outcome: Outcome }[] = [];
  const refused: ({ row: Row } & UserError)[] = [];
  for (const [index, row] of rows.entries()) {
    const outcome = outcomes[index];
    if (outcome?.userErrors.length === 0) done.push({ row, outcome });
    else refused.push({ row, ...(outcome?.userErrors[0] ?? stop) });
  }
  return { done, refused };
}
