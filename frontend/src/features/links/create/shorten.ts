import type { Client } from "urql";
import { graphql } from "@/api/graphql";
import { copyText } from "@/ui/clipboard";
import { countOf } from "@/ui/format";
import { inBulk } from "../actions/bulk";
import { touchesLinks } from "../operations";

const BulkCreate = graphql(`
  mutation BulkCreate($inputs: [LinkCreateInput!]!) {
    payload: linkBulkCreate(inputs: $inputs) {
      userErrors { field message }
      results { link { shortUrl } userErrors { field message } }
    }
  }
`);

/** Makes a link of each line, and puts them on the clipboard in the same order. */
export async function shortenAndCopy(
  client: Client,
  lines: string[],
  options: { slug?: string; domain?: string; reuse?: boolean },
) {
  const { done, refused } = await inBulk(lines, (part) =>
    client.mutation(
      BulkCreate,
      { inputs: part.map((destination) => ({ destination, ...options })) },
      touchesLinks,
    ),
  );
  const text = done.map(({ outcome }) => outcome.link?.shortUrl).join("\n");
  const isCopied = text !== "" && (await copyText(text));
  const message = `${isCopied ? "Copied" : "Created"} ${done.length === 1 ? text : countOf(done.length, "short link")}`;
  return { text, isCopied, message, refused };
}

export type Shortened = Awaited<ReturnType<typeof shortenAndCopy>>;
