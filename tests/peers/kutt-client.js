// Usage: kutt-client.js BASE_URL KEY. Prints what each call gave, as JSON.
import Kutt from "kutt";

const [baseUrl, key] = process.argv.slice(2);
// Its default is its vendor's server, so the address is set, and checked, before any call.
const kutt = new Kutt().set("api", `${baseUrl}/api/v2`).set("key", key);
const links = kutt.links();
if (!links.url("").startsWith("http://127.0.0.1:")) throw new Error("The client is not pointed at loopback.");
const failure = (call) => call.catch(({ message, cause }) => ({ message, status: cause.status }));
const seen = { healthy: await kutt.health().check() };

const full = { target: "https://example.com/a", customurl: "a", description: "First", password: "secret" };
seen.created = await links.create({ ...full, expire_in: "2 hours" });
seen.taken = await failure(links.create(full));
seen.plain = await links.create({ target: "https://example.com/b" });
seen.reused = await links.create({ target: "https://example.com/b", reuse: true });
seen.edited = await links.update(seen.created.id, { target: "https://example.com/new", address: "renamed" });
seen.page = await links.list({ skip: 1, limit: 1 });
seen.removed = await links.remove(seen.plain.id);
seen.missing = await failure(links.remove(seen.plain.id));
console.log(JSON.stringify(seen));
