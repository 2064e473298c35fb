import { graphql, type ResultOf, UserErrorFields } from "@/api/graphql";

const AdminLinkFields = graphql(`fragment AdminLinkFields on AdminLink {
  id shortUrl destinations createdAt isDeleted bannedAt banReason workspaceName
  creator { id email suspendedAt }
}`);

export type AdminLink = ResultOf<typeof AdminLinkFields>;

export const AllLinks = graphql(
  `query AdminLinks($q: String, $after: String, $banned: Boolean, $workspaceId: ID) {
    page: adminLinks(search: $q, after: $after, banned: $banned, workspaceId: $workspaceId) {
      nodes { ...AdminLinkFields }
      pageInfo { hasNextPage endCursor }
    }
  }`,
  [AdminLinkFields],
);

export const Queue = graphql(
  `query AbuseReports($after: String) {
    page: abuseReports(after: $after) {
      nodes { id reason details createdAt link { ...AdminLinkFields } }
      pageInfo { hasNextPage endCursor }
    }
  }`,
  [AdminLinkFields],
);

export const Blocklist = graphql(`query BlockedHosts($q: String, $after: String) {
  page: blockedHosts(search: $q, after: $after) {
    nodes { id host reason createdAt isApplied bannedLinks }
    pageInfo { hasNextPage endCursor }
  }
}`);

export type BlockedHost = ResultOf<typeof Blocklist>["page"]["nodes"][number];

export const REASONS = {
  PHISHING: "Phishing or fraud",
  MALWARE: "Malware",
  SPAM: "Spam",
  ILLEGAL: "Illegal content",
  OTHER: "Something else",
} as const;

export const LinkBan = graphql(
  `mutation LinkBan($id: ID!, $reason: String!) {
    payload: linkBan(id: $id, reason: $reason) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const LinkUnban = graphql(
  `mutation LinkUnban($id: ID!) {
    payload: linkUnban(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const HostsBlock = graphql(
  `mutation HostsBlock($hosts: [String!]!, $reason: String!) {
    payload: hostsBlock(hosts: $hosts, reason: $reason) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const HostUnblock = graphql(
  `mutation HostUnblock($id: ID!) {
    payload: hostUnblock(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const AbuseReportCreate = graphql(
  `mutation AbuseReportCreate($input: AbuseReportCreateInput!) {
    payload: abuseReportCreate(input: $input) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const AbuseReportDismiss = graphql(
  `mutation AbuseReportDismiss($id: ID!) {
    payload: abuseReportDismiss(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
