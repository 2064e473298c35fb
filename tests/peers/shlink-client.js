// Usage: shlink-client.js BASE_URL KEY. Prints what each call gave, as JSON.
import { ShlinkApiClient } from "@shlinkio/shlink-js-sdk";
import { FetchHttpClient } from "@shlinkio/shlink-js-sdk/fetch";

const [baseUrl, apiKey] = process.argv.slice(2);
const api = new ShlinkApiClient(new FetchHttpClient(), { baseUrl, apiKey });
const failure = (call) => call.catch((problem) => problem);
const codes = async (params) => (await api.listShortUrls(params)).data.map((each) => each.shortCode);
const docs = { shortCode: "docs/start" };
const seen = { health: await api.health() };

const full = {
  longUrl: "https://example.com/a",
  customSlug: docs.shortCode,
  title: "Docs",
  tags: ["a", "b"],
};
seen.created = await api.createShortUrl({ ...full, validUntil: "2090-01-01T02:00:00+02:00", maxVisits: 5 });
seen.found = await api.createShortUrl({ ...full, findIfExists: true });
seen.taken = await failure(api.createShortUrl(full));
seen.invalid = await failure(api.createShortUrl({ longUrl: "javascript:alert(1)" }));
await api.createShortUrl({ longUrl: "https://example.com/b", customSlug: "b", tags: ["b"] });
await api.createShortUrl({ longUrl: "https://example.com/c", customSlug: "c" });
seen.edited = await api.updateShortUrl(docs, { longUrl: "https://example.com/new", maxVisits: null });
seen.got = await api.getShortUrl(docs);
seen.page = await api.listShortUrls({ page: "2", itemsPerPage: 2 });
seen.lists = [
  await codes({ tags: ["a", "b"] }),
  await codes({ tags: ["a", "b"], tagsMode: "all" }),
  await codes({ excludeTags: ["a"], orderBy: { field: "shortCode", dir: "ASC" } }),
  await codes({ searchTerm: "docs", domain: "DEFAULT", excludePastValidUntil: true }),
  await codes({ endDate: "2020-01-01T00:00:00+00:00" }),
];
seen.conflict = await failure(api.editTag({ oldName: "a", newName: "b" }));
await api.editTag({ oldName: "a", newName: "z" });
seen.stats = (await api.tagsStats()).data;
await api.deleteTags(["b"]);
seen.tags = (await api.listTags()).data;
await api.deleteShortUrl(docs);
seen.missing = await failure(api.getShortUrl(docs));
seen.wrongKey = await failure(
  new ShlinkApiClient(new FetchHttpClient(), { baseUrl, apiKey: "x" }).listTags(),
);
console.log(JSON.stringify(seen));
