import { graphql, type ResultOf } from "@/api/graphql";

export const touchesDomains = { additionalTypenames: ["Domain"] };

const DomainFields = graphql(
  `fragment DomainFields on Domain { id host prefix isDefault rootUrl notFoundUrl }`,
);
export type Domain = ResultOf<typeof DomainFields>;

export const Domains = graphql(`query Domains { domains { ...DomainFields } }`, [DomainFields]);
export const AllDomains = graphql(
  `query AllDomains { allDomains { ...DomainFields grants { workspaceId workspaceName } } }`,
  [DomainFields],
);
export type GrantedDomain = ResultOf<typeof AllDomains>["allDomains"][number];

export const WorkspaceChoices = graphql(`
  query WorkspaceChoices($search: String) { adminWorkspaces(first: 20, search: $search) { nodes { id name members { email } } } }
`);

const Changed = graphql(`fragment Changed on DomainPayload { userErrors { field message } }`);
export const DomainCreate = graphql(
  `mutation DomainCreate($host: String!, $workspaceIds: [ID!]) { payload: domainCreate(host: $host, workspaceIds: $workspaceIds) { ...Changed } }`,
  [Changed],
);
export const DomainUpdate = graphql(
  `mutation DomainUpdate($id: ID!, $input: DomainUpdateInput!) { payload: domainUpdate(id: $id, input: $input) { ...Changed } }`,
  [Changed],
);
export const DomainGrant = graphql(
  `mutation DomainGrant($id: ID!, $workspaceId: ID!) { payload: domainGrant(id: $id, workspaceId: $workspaceId) { ...Changed } }`,
  [Changed],
);
export const DomainRevoke = graphql(
  `mutation DomainRevoke($id: ID!, $workspaceId: ID!) { payload: domainRevoke(id: $id, workspaceId: $workspaceId) { ...Changed } }`,
  [Changed],
);
export const DomainDelete = graphql(
  `mutation DomainDelete($id: ID!) { payload: domainDelete(id: $id) { userErrors { field message } } }`,
);
