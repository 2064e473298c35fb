import { type Client, cacheExchange, createClient, fetchExchange } from "urql";
import { changesExchange } from "./changes";
import { watchConnection } from "./connection";
import { sessionFetch } from "./sessionFetch";
import { apiUrl } from "./urls";

export function createApiClient(): Client {
  return createClient({
    url: apiUrl,
    exchanges: [changesExchange, cacheExchange, fetchExchange],
    fetch: watchConnection(sessionFetch),
    preferGetMethod: false,
    requestPolicy: "cache-and-network",
  });
}
