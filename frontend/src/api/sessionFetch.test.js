import { createServer } from "node:http";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

let server, url, api, session, sessionFetch;

const payload = (token, id = "1", workspace = "1") => ({
  accessToken: token,
  expiresIn: 900,
  viewer: { id, workspace: { id: workspace } },
  userErrors: [],
});
const ask = async () => (await sessionFetch(url, { method: "POST", body: "{}" })).json();

beforeEach(async () => {
  api = { accepts: "new", refresh: payload("new"), refreshes: 0, isDown: false };
  server = createServer(async (request, response) => {
    const isRefresh = Buffer.concat(await request.toArray()).includes("sessionRefresh");
    if (isRefresh && api.isDown) return response.writeHead(502).end();
    api.refreshes += Number(isRefresh);
    const refused = { errors: [{ message: "Sign in.", extensions: { code: "UNAUTHENTICATED" } }] };
    const answer = request.headers.authorization === `Bearer ${api.accepts}` ? { data: "ok" } : refused;
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(isRefresh ? { data: { sessionRefresh: api.refresh } } : answer));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  url = `http://127.0.0.1:${server.address().port}/graphql`;
  vi.stubGlobal("document", { baseURI: new URL("/admin/", url).href });
  vi.stubGlobal("navigator", {});
  vi.stubGlobal("sessionStorage", { getItem: () => null, setItem: () => {} });
  vi.resetModules();
  session = await import("./session");
  ({ sessionFetch } = await import("./sessionFetch"));
  session.startSession(payload("old"));
});

afterEach(() => {
  server.close();
});

test("refused requests share one refresh and are sent again", async () => {
  expect(await Promise.all([ask(), ask(), ask()])).toEqual(Array(3).fill({ data: "ok" }));
  expect(api.refreshes).toBe(1);
});

test("a token near its end is renewed before use", async () => {
  session.startSession({ ...payload("new"), expiresIn: 0 });
  expect(await ask()).toEqual({ data: "ok" });
  expect(api.refreshes).toBe(1);
});

test("an ended session keeps its viewer, so that typed work stays on screen", async () => {
  api.refresh = { accessToken: null, viewer: null, userErrors: [] };
  expect(await ask()).toHaveProperty("errors");
  expect(session.getSession()).toMatchObject({ token: null, viewer: { id: "1" } });
});

test("an outage does not end the session", async () => {
  api.isDown = true;
  await expect(ask()).rejects.toThrow();
  expect(session.getSession().token).toBe("old");
});

test.each([0, 900])("a request is never sent as another person (token life %i s)", async (expiresIn) => {
  session.startSession({ ...payload("old"), expiresIn });
  api.refresh = payload("new", "2");
  expect(await ask()).toHaveProperty("errors");
});

test("a request is never sent to another workspace than it was made in", async () => {
  api.refresh = payload("new", "1", "2");

  expect(await ask()).toHaveProperty("errors");
});

test("a caller's own Authorization header is left alone", async () => {
  api.accepts = "key";
  const response = await sessionFetch(url, { method: "POST", headers: { Authorization: "Bearer key" } });
  expect(await response.json()).toEqual({ data: "ok" });
});
