import { graphql, type ResultOf, UserErrorFields, type VariablesOf } from "@/api/graphql";

export const Imports = graphql(`
  query Imports {
    imports { id fileName state createdAt report { created refused } }
  }
`);

export const ImportDetail = graphql(`
  query ImportDetail($id: ID!) {
    import(id: $id) {
      id fileName state timeZone error
      layout {
        source place rows dateOrder notes columnQuestion dateQuestion
        columns { name meaning example }
      }
      report {
        created alreadyThere refused pastClicks notes
        preview { number slug destination title tags createdAt clicks }
      }
      refusedRows(first: 10) { number reason }
    }
  }
`);
export type Import = NonNullable<ResultOf<typeof ImportDetail>["import"]>;
export type Layout = NonNullable<Import["layout"]>;
export type Report = NonNullable<Import["report"]>;
export type Meaning = NonNullable<Layout["columns"][number]["meaning"]>;

export const ImportCreate = graphql(
  `mutation ImportCreate($input: ImportCreateInput!) {
    payload: importCreate(input: $input) { import { id partSize } userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const ImportConfigure = graphql(
  `mutation ImportConfigure($id: ID!, $input: ImportConfigureInput!) {
    payload: importConfigure(id: $id, input: $input) { import { id } userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
export type Choices = VariablesOf<typeof ImportConfigure>["input"];

export const ImportStart = graphql(
  `mutation ImportStart($id: ID!) {
    payload: importStart(id: $id) { import { id } userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const ImportCancel = graphql(
  `mutation ImportCancel($id: ID!) {
    payload: importCancel(id: $id) { import { id } userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const ShareXKeyCreate = graphql(
  `mutation ShareXKeyCreate {
    payload: apiKeyCreate(input: { name: "ShareX", scopes: [LINKS_WRITE] }) {
      secret
      apiKey { id }
      userErrors { ...UserErrorFields }
    }
  }`,
  [UserErrorFields],
);
