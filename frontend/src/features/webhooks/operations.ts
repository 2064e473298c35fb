import { graphql, type ResultOf, UserErrorFields } from "@/api/graphql";

export const touchesWebhooks = { additionalTypenames: ["Webhook", "WebhookDelivery"] };

export const Webhooks = graphql(`
  query Webhooks { webhooks { id url events enabled disabledReason failingSince } }
`);
export type Webhook = ResultOf<typeof Webhooks>["webhooks"][number];

export const EVENTS: Record<Webhook["events"][number], string> = {
  LINK_CREATED: "Link created",
  LINK_UPDATED: "Link changed",
  LINK_DELETED: "Link deleted",
  LINK_USED_UP: "Link used up",
  LINK_BROKEN: "Link broken",
  CLICKS: "Clicks, in batches",
};

export const Deliveries = graphql(`
  query Deliveries($id: ID!, $first: Int!) {
    webhookDeliveries(webhookId: $id, first: $first) {
      nodes { id messageId event state attempts statusCode error nextAttemptAt createdAt }
      pageInfo { hasNextPage }
    }
  }
`);
export type Delivery = ResultOf<typeof Deliveries>["webhookDeliveries"]["nodes"][number];

export const DeliveryBody = graphql(`query DeliveryBody($id: ID!) { webhookDeliveryBody(id: $id) }`);

export const WebhookCreate = graphql(
  `mutation WebhookCreate($input: WebhookCreateInput!) {
    payload: webhookCreate(input: $input) { secret userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const WebhookUpdate = graphql(
  `mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
    payload: webhookUpdate(id: $id, input: $input) { secret userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const WebhookSecretRotate = graphql(
  `mutation WebhookSecretRotate($id: ID!) {
    payload: webhookSecretRotate(id: $id) { secret userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const WebhookDelete = graphql(
  `mutation WebhookDelete($id: ID!) {
    payload: webhookDelete(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const WebhookTest = graphql(
  `mutation WebhookTest($id: ID!) {
    payload: webhookTest(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);

export const DeliveryResend = graphql(
  `mutation DeliveryResend($id: ID!) {
    payload: webhookDeliveryResend(id: $id) { userErrors { ...UserErrorFields } }
  }`,
  [UserErrorFields],
);
