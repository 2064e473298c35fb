import { graphql, type ResultOf, UserErrorFields } from "@/api/graphql";
import { SessionFields } from "@/api/session";

export const touchesApiKeys = { additionalTypenames: ["ApiKey"] };

export const ApiKeys = graphql(`query ApiKeys { apiKeys { id name prefix createdAt } }`);
export type ApiKey = ResultOf<typeof ApiKeys>["apiKeys"][number];

export const ApiKeyCreate = graphql(
  `mutation ApiKeyCreate($input: ApiKeyCreateInput!) {
    payload: apiKeyCreate(input: $input) {
      secret
      userErrors { ...UserErrorFields }
    }
  }`,
  [UserErrorFields],
);

export const ApiKeyDelete = graphql(
  `mutation ApiKeyDelete($id: ID!) {
    payload: apiKeyDelete(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const PasswordChange = graphql(
  `mutation PasswordChange($input: PasswordChangeInput!) {
    payload: passwordChange(input: $input) { ...SessionFields }
  }`,
  [SessionFields],
);
