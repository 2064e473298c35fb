import { graphql } from "@/api/graphql";

const Outcomes = graphql(`
  fragment Outcomes on LinkBulkPayload { userErrors { field message } results { userErrors { field message } } }
`);

export const BulkUpdate = graphql(
  `mutation BulkUpdate($updates: [LinkBulkUpdateInput!]!) { payload: linkBulkUpdate(updates: $updates) { ...Outcomes } }`,
  [Outcomes],
);
export const BulkTag = graphql(
  `mutation BulkTag($ids: [ID!]!, $add: [String!], $remove: [String!]) {
    payload: linkBulkTag(ids: $ids, add: $add, remove: $remove) { ...Outcomes }
  }`,
  [Outcomes],
);
export const BulkDelete = graphql(
  `mutation BulkDelete($ids: [ID!]!) { payload: linkBulkDelete(ids: $ids) { ...Outcomes } }`,
  [Outcomes],
);
export const BulkRestore = graphql(
  `mutation BulkRestore($ids: [ID!]!) { payload: linkBulkRestore(ids: $ids) { ...Outcomes } }`,
  [Outcomes],
);
export const BulkPurge = graphql(
  `mutation BulkPurge($ids: [ID!]!) { payload: linkBulkPurge(ids: $ids) { ...Outcomes } }`,
  [Outcomes],
);

export const LinkRestore = graphql(`
  mutation LinkRestore($id: ID!, $slug: String) { payload: linkRestore(id: $id, slug: $slug) { userErrors { field message } } }
`);
export const BinEmpty = graphql(
  `mutation BinEmpty { payload: binEmpty { count userErrors { field message } } }`,
);
