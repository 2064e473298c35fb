import { graphql, type ResultOf, UserErrorFields } from "@/api/graphql";

export const LinkFields = graphql(`
  fragment LinkFields on Link { id slug shortUrl destination title status clicks botClicks createdAt }
`);
export type Link = ResultOf<typeof LinkFields>;

/** The cache refetches lists by the types in a result. An empty list or a deletion has none, so name it. */
export const touchesLinks = { additionalTypenames: ["Link"] };

export const Links = graphql(
  `query Links($after: String, $search: String) {
    links(first: 25, after: $after, search: $search) {
      nodes { ...LinkFields }
      pageInfo { hasNextPage endCursor }
    }
  }`,
  [LinkFields],
);

export const LinkCreate = graphql(
  `mutation LinkCreate($input: LinkCreateInput!) {
    payload: linkCreate(input: $input) {
      link { ...LinkFields }
      userErrors { ...UserErrorFields }
    }
  }`,
  [LinkFields, UserErrorFields],
);

export const LinkUpdate = graphql(
  `mutation LinkUpdate($id: ID!, $input: LinkUpdateInput!) {
    payload: linkUpdate(id: $id, input: $input) {
      link { ...LinkFields }
      userErrors { ...UserErrorFields }
    }
  }`,
  [LinkFields, UserErrorFields],
);

export const LinkDelete = graphql(
  `mutation LinkDelete($id: ID!) {
    payload: linkDelete(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
