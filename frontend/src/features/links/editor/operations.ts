import { graphql } from "@/api/graphql";

const Saved = graphql(`fragment Saved on LinkPayload { link { id shortUrl } userErrors { field message } }`);

export const LinkCreate = graphql(
  `mutation LinkCreate($input: LinkCreateInput!) { payload: linkCreate(input: $input) { ...Saved } }`,
  [Saved],
);
export const LinkUpdate = graphql(
  `mutation LinkUpdate($id: ID!, $input: LinkUpdateInput!) { payload: linkUpdate(id: $id, input: $input) { ...Saved } }`,
  [Saved],
);

export const SlugProblem = graphql(`
  query SlugProblem($slug: String!, $domain: String, $linkId: ID) {
    slugProblem(slug: $slug, domain: $domain, linkId: $linkId) { message }
  }
`);

export const PageFetch = graphql(`
  mutation PageFetch($url: String!) {
    payload: pageFetch(url: $url) { page { title description imageUrl } userErrors { field message } }
  }
`);

export const ImageFetch = graphql(`
  mutation ImageFetch($url: String!) { payload: imageFetch(url: $url) { dataUrl userErrors { message } } }
`);
