import { graphql, type ResultOf } from "@/api/graphql";

export const LinkHistory = graphql(`
  query LinkHistory($id: ID!, $after: String) {
    linkHistory(id: $id, first: 25, after: $after) {
      nodes { id at action author { email } changes { field before after } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);
export type Version = ResultOf<typeof LinkHistory>["linkHistory"]["nodes"][number];

export const LinkRevert = graphql(`
  mutation LinkRevert($id: ID!, $versionId: ID!) {
    payload: linkRevert(id: $id, versionId: $versionId) { userErrors { field message } }
  }
`);

export const LinkRoute = graphql(`
  query LinkRoute($id: ID!, $visitor: VisitorInput, $at: DateTime) {
    linkRoute(id: $id, visitor: $visitor, at: $at) { outcome url route reason trials { rule matched unmet } }
  }
`);
export type RouteTest = NonNullable<ResultOf<typeof LinkRoute>["linkRoute"]>;

export const LinkCheck = graphql(
  `mutation LinkCheck($id: ID!) { payload: linkCheck(id: $id) { userErrors { field message } } }`,
);
export const ChecksEnabled = graphql(`query ChecksEnabled { linkChecksEnabled }`);

export const touchesLogos = { additionalTypenames: ["QrLogo"] };
export const QrLogos = graphql(`query QrLogos { qrLogos { id name dataUrl } }`);
export const QrLogoCreate = graphql(`
  mutation QrLogoCreate($image: String!, $name: String!) {
    payload: qrLogoCreate(image: $image, name: $name) { logo { id } userErrors { field message } }
  }
`);
export const QrLogoDelete = graphql(
  `mutation QrLogoDelete($id: ID!) { payload: qrLogoDelete(id: $id) { userErrors { field message } } }`,
);
