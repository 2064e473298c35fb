import type { OperationResult } from "urql";
import type { UserError } from "./errors";

type Sent<Payload> = PromiseLike<Pick<OperationResult<{ payload: Payload }>, "data" | "error">>;

/** For a mutation with no form, whose one field has the alias `payload`. Any refusal is thrown. */
export async function payloadOf<Payload extends { userErrors: readonly UserError[] }>(sent: Sent<Payload>) {
  const { data, error } = await sent;
  if (!data) throw error;
  const [refusal] = data.payload.userErrors;
  if (refusal) throw new Error(refusal.message);
  return data.payload;
}
