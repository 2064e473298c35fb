import { graphql, type ResultOf } from "@/api/graphql";

/** What a row of the list shows. */
export const LinkFields = graphql(`
  fragment LinkFields on Link {
    id slug shortUrl destination title tags status paused archived hasPassword expiresAt maxClicks brokenAt
    rules { name } variants { name } createdAt lastClickAt clicks botClicks sparkline
  }
`);
export type Link = ResultOf<typeof LinkFields>;

const LinkDetails = graphql(`
  fragment LinkDetails on Link {
    id slug domain shortUrl otherUrls destination title notes tags status paused archived hasPassword
    startsAt expiresAt maxClicks usesSpent fallbackUrl forwardQuery forwardPath createdAt lastClickAt brokenAt
    creator { email }
    card { title description imageUrl }
    health { checkedAt failures finding }
    variants { name destination weight }
    rules {
      name destination countries devices systems languages referrers startsAt endsAt
      parameters { name value }
      hours { timeZone weekdays start end }
    }
  }
`);
export type FullLink = ResultOf<typeof LinkDetails>;
export type Rule = FullLink["rules"][number];

export const LinkById = graphql(`query LinkById($id: ID!) { linkById(id: $id) { ...LinkDetails } }`, [
  LinkDetails,
]);

/** The cache refetches by the types in a result. An empty list or a deletion has none, so name them. */
export const touchesLinks = { additionalTypenames: ["Link", "LinkVersion", "RouteTest", "Tag"] };

export const DomainChoices = graphql(`query DomainChoices { domains { id host prefix } }`);
export const TagChoices = graphql(
  `query TagChoices($search: String) { tags(search: $search, first: 50) { id name } }`,
);

export const QrCode = graphql(`
  query QrCode($slug: String!, $domain: String, $input: QrCodeInput) {
    qrCode(slug: $slug, domain: $domain, input: $input) { dataUrl userErrors { field message } }
  }
`);

export const LinkCreators = graphql(`query LinkCreators { linkCreators { id email } }`);
