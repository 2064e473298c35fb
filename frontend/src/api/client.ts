import { type Client, cacheExchange, createClient, fetchExchange } from "urql";
import { sessionFetch } from "./sessionFetch";
import { apiUrl } from "./urls";

export function createApiClient(): Client {
  return createClient({
    url: apiUrl,
    exchanges: [cacheExchange, fetchExchange],
    fetch: sessionFetch,
    preferGetMethod: false,
    requestPolicy: "cache-and-network",
  });
}
