import { graphql, type ResultOf, UserErrorFields } from "@/api/graphql";

export const ApiKeys = graphql(`query ApiKeys { apiKeys { id name prefix scopes expiresAt lastUsedAt } }`);

export type ApiKey = ResultOf<typeof ApiKeys>["apiKeys"][number];
export type Scope = ApiKey["scopes"][number];

export const SCOPES: Partial<Record<Scope, string>> = {
  LINKS_READ: "Read links",
  LINKS_WRITE: "Create and change links",
  ANALYTICS_READ: "Read analytics",
  WORKSPACE_MANAGE: "Manage settings and webhooks",
};

export const ApiKeyCreate = graphql(
  `mutation ApiKeyCreate($input: ApiKeyCreateInput!) {
    payload: apiKeyCreate(input: $input) { secret userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const ApiKeyDelete = graphql(
  `mutation ApiKeyDelete($id: ID!) {
    payload: apiKeyDelete(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
