import { graphql, type ResultOf, UserErrorFields } from "@/api/graphql";

export const Users = graphql(`query AdminUsers($q: String, $after: String) {
  page: adminUsers(search: $q, after: $after) {
    nodes { id email isAdmin hasTwoFactor createdAt suspendedAt }
    pageInfo { hasNextPage endCursor }
  }
}`);

export type User = ResultOf<typeof Users>["page"]["nodes"][number];

export const Workspaces = graphql(`query AdminWorkspaces($q: String, $after: String) {
  page: adminWorkspaces(search: $q, after: $after) {
    nodes { id name createdAt members { email role } }
    pageInfo { hasNextPage endCursor }
  }
}`);

export type Workspace = ResultOf<typeof Workspaces>["page"]["nodes"][number];

export const UserCreate = graphql(
  `mutation UserCreate($email: String!, $timeZone: String) {
    payload: userCreate(email: $email, timeZone: $timeZone) {
      url user { email } userErrors { ...UserErrorFields }
    }
  }`,
  [UserErrorFields],
);

export const UserPasswordLinkCreate = graphql(
  `mutation UserPasswordLinkCreate($id: ID!) {
    payload: userPasswordLinkCreate(id: $id) { url userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const UserTwoFactorReset = graphql(
  `mutation UserTwoFactorReset($id: ID!) {
    payload: userTwoFactorReset(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const UserAdminSet = graphql(
  `mutation UserAdminSet($id: ID!, $isAdmin: Boolean!) {
    payload: userAdminSet(id: $id, isAdmin: $isAdmin) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const UserSuspend = graphql(
  `mutation UserSuspend($id: ID!, $banLinks: Boolean!) {
    payload: userSuspend(id: $id, banLinks: $banLinks) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const UserReinstate = graphql(
  `mutation UserReinstate($id: ID!) {
    payload: userReinstate(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const UserDelete = graphql(
  `mutation UserDelete($id: ID!) {
    payload: userDelete(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const WorkspaceOwnerAppoint = graphql(
  `mutation WorkspaceOwnerAppoint($id: ID!, $email: String!) {
    payload: workspaceOwnerAppoint(id: $id, email: $email) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
