from waypost.graph.webhooks.operations import WebhookMutations, WebhookQueries

QUERIES = [WebhookQueries]
MUTATIONS = [WebhookMutations]
