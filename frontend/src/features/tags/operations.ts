import { graphql, type ResultOf } from "@/api/graphql";

export const PAGE_SIZE = 100;
export const touchesTags = { additionalTypenames: ["Tag", "Link"] };

export const Tags = graphql(`
  query Tags($search: String, $first: Int!) { tags(search: $search, first: $first) { id name linkCount } }
`);
export type Tag = ResultOf<typeof Tags>["tags"][number];

export const TagCreate = graphql(
  `mutation TagCreate($name: String!) { payload: tagCreate(name: $name) { userErrors { field message } } }`,
);
export const TagRename = graphql(`
  mutation TagRename($id: ID!, $name: String!) { payload: tagRename(id: $id, name: $name) { userErrors { field message } } }
`);
export const TagDelete = graphql(
  `mutation TagDelete($id: ID!) { payload: tagDelete(id: $id) { userErrors { field message } } }`,
);
