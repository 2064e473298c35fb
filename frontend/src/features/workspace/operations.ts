import { graphql } from "@/api/graphql";

export const WorkspaceUpdate = graphql(`
  mutation WorkspaceUpdate($input: WorkspaceUpdateInput!) { payload: workspaceUpdate(input: $input) { userErrors { field message } } }
`);
export const ChecksSetting = graphql(`query ChecksSetting { linkChecksEnabled }`);
export const ChecksSet = graphql(`
  mutation ChecksSet($enabled: Boolean!) { payload: linkChecksSet(enabled: $enabled) { userErrors { field message } } }
`);
