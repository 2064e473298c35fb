import { graphql, type ResultOf } from "@/api/graphql";

const ClickFields = graphql(`
  fragment ClickFields on LiveClick {
    id
    at
    link { slug }
    isBot
    isQrScan
    country
    city
    device
    os
    browser
    referrer
    route
    bot
    botReason
  }
`);

export const RecentClicks = graphql(
  `
    query RecentClicks($linkId: ID, $tag: String) {
      recentClicks(linkId: $linkId, tag: $tag) {
        clicks
        botClicks
        minutes { start clicks botClicks }
        latest { ...ClickFields }
      }
    }
  `,
  [ClickFields],
);

export const LiveClicks = graphql(
  `
    subscription LiveClicks($linkId: ID, $tag: String) {
      liveClicks(linkId: $linkId, tag: $tag) { sample { ...ClickFields } }
    }
  `,
  [ClickFields],
);

export type Click = ResultOf<typeof ClickFields>;
