// The usual design of a shortener: Redis cache-aside, then an insert that nobody waits for.
import { randomBytes } from "node:crypto";
import express from "express";
import Redis from "ioredis";
import pg from "pg";

const [port, databaseUrl, redisUrl] = process.argv.slice(2);
const DAY = 24 * 60 * 60;
const database = new pg.Pool({ connectionString: databaseUrl });
const cache = new Redis(redisUrl);
const app = express();

await database.query(`
  CREATE TABLE links (code text PRIMARY KEY, url text NOT NULL, created_at timestamptz DEFAULT now());
  CREATE TABLE clicks (code text NOT NULL, at timestamptz DEFAULT now(), address text, agent text, referrer text);
  CREATE INDEX ON clicks (code, at);
`);

app.post("/shorten", express.json(), async (request, response) => {
  const url = request.body?.url;
  if (!URL.canParse(url)) return response.sendStatus(400);
  const code = randomBytes(6).toString("base64url");
  await database.query("INSERT INTO links (code, url) VALUES ($1, $2)", [code, url]);
  await cache.set(code, url, "EX", DAY);
  response.json({ short_url: `http://${request.host}/${code}`, short_code: code });
});

app.get("/:code", async (request, response) => {
  const { code } = request.params;
  let url = await cache.get(code);
  if (!url) {
    const { rows } = await database.query("SELECT url FROM links WHERE code = $1", [code]);
    if (!rows.length) return response.sendStatus(404);
    url = rows[0].url;
    await cache.set(code, url, "EX", DAY);
  }
  const click = [code, request.ip, request.get("user-agent"), request.get("referer")];
  database
    .query("INSERT INTO clicks (code, address, agent, referrer) VALUES ($1, $2, $3, $4)", click)
    .catch(console.error);
  response.set("Cache-Control", "no-store").redirect(302, url);
});

app.listen(Number(port), "127.0.0.1");
