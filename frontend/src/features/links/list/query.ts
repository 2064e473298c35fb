import type { Client, OperationResult, OperationResultSource } from "urql";
import { graphql, type ResultOf } from "@/api/graphql";
import { LinkFields } from "../operations";
import { type LinksSearch, tagsOf } from "../search";

const Links = graphql(
  `query Links($after: String, $search: String, $filter: LinkFilter, $sort: LinkSort!) {
    links(first: 100, after: $after, search: $search, filter: $filter, sort: $sort) {
      nodes { ...LinkFields }
      pageInfo { hasNextPage endCursor }
    }
  }`,
  [LinkFields],
);

const LinkIds = graphql(`
  query LinkIds($after: String, $search: String, $filter: LinkFilter) {
    links(first: 500, after: $after, search: $search, filter: $filter) {
      nodes { id }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const FRESH = { requestPolicy: "network-only" } as const;

export type ListQuery = ReturnType<typeof queryOf>;

export function queryOf(search: LinksSearch) {
  const { q, view, sort = "NEWEST", status, domain, creator, broken } = search;
  return {
    search: q?.trim() || undefined,
    sort,
    filter: {
      status: view === "bin" ? ("DELETED" as const) : status,
      archived: view === "archive" || undefined,
      tags: tagsOf(search),
      creatorId: creator,
      domain,
      broken,
    },
  };
}

export async function readPage(client: Client, query: ListQuery, after: string | null, signal: AbortSignal) {
  const { links } = await dataOf(client.query(Links, { ...query, after }, FRESH), signal);
  return { rows: links.nodes, next: links.pageInfo.hasNextPage ? links.pageInfo.endCursor : null };
}

export async function readAllIds(
  client: Client,
  { search, filter }: ListQuery,
  signal: AbortSignal,
  onProgress: (count: number) => void,
) {
  const ids: string[] = [];
  for (let after: string | null = null; ; ) {
    const page: ResultOf<typeof LinkIds> = await dataOf(
      client.query(LinkIds, { search, filter, after }, FRESH),
      signal,
    );
    const { nodes, pageInfo } = page.links;
    ids.push(...nodes.map(({ id }) => id));
    if (!pageInfo.hasNextPage) return ids;
    after = pageInfo.endCursor;
    onProgress(ids.length);
  }
}

/** An abort ends the request too. Left running, it would be taken for the answer to the next one like it. */
function dataOf<Data>(
  source: OperationResultSource<OperationResult<Data>>,
  signal: AbortSignal,
): Promise<Data> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const subscription = source.subscribe(({ data, error, stale }) => {
      if (stale) return;
      queueMicrotask(() => subscription.unsubscribe());
      if (data) resolve(data);
      else reject(error);
    });
    signal.addEventListener("abort", () => {
      subscription.unsubscribe();
      reject(signal.reason);
    });
  });
}
