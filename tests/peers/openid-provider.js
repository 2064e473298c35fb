// A certified OpenID provider. It signs in whoever the test names, in place of showing a form.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [port, redirectUri] = process.argv.slice(2);
const client = { redirect_uris: [redirectUri] };
// A person is "subject|email|verified", so that a test can change what the provider says of them.
const people = new Map();

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [
    { ...client, client_id: "waypost", client_secret: "a secret: with/odd+characters" },
    { ...client, client_id: "public", token_endpoint_auth_method: "none" },
  ],
  pkce: { required: () => true },
  claims: { openid: ["sub"], email: ["email", "email_verified"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people.get(sub) }) }),
});

async function signIn(request, response) {
  const [sub, email, verified] = request.headers["x-person"].split("|");
  people.set(sub, { email, email_verified: verified ? verified === "true" : undefined });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: sub, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId: sub }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

const serve = provider.callback();
createServer((request, response) =>
  (request.url.startsWith("/interaction/") ? signIn : serve)(request, response),
).listen(port, "127.0.0.1");
