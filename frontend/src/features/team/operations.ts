import { graphql, type ResultOf, UserErrorFields } from "@/api/graphql";

export const Members = graphql(`query Members { members { userId email role joinedAt isSuspended } }`);

export type Member = ResultOf<typeof Members>["members"][number];

export const Invitations = graphql(`query Invitations { invitations { id email role expiresAt } }`);

export const MemberRoleChange = graphql(
  `mutation MemberRoleChange($userId: ID!, $role: Role!) {
    payload: memberRoleChange(userId: $userId, role: $role) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const MemberRemove = graphql(
  `mutation MemberRemove($userId: ID!) {
    payload: memberRemove(userId: $userId) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const InvitationCreate = graphql(
  `mutation InvitationCreate($input: InvitationCreateInput!) {
    payload: invitationCreate(input: $input) { url invitation { email } userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const InvitationRevoke = graphql(
  `mutation InvitationRevoke($id: ID!) {
    payload: invitationRevoke(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const WorkspaceLeave = graphql(
  `mutation WorkspaceLeave {
    payload: workspaceLeave { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const WorkspaceDelete = graphql(
  `mutation WorkspaceDelete {
    payload: workspaceDelete { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
