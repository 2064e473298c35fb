"""Waypost inside the test's own process, on a real socket and a real database: quick to start."""

import asyncio
import contextvars
import socket
from dataclasses import dataclass

import httpx2

from waypost.accounts.keys import create_key
from waypost.accounts.users import act_as, create_user
from waypost.app import reserved_words
from waypost.clicks.drain import Drain
from waypost.core.actor import Actor
from waypost.installation import hold_data_folder, prepare
from waypost.node.processes import serve_http, server_config
from waypost.services import open_services
from waypost.settings import Settings

PASSWORD = "a long test passphrase"
CHROME = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/131.0.0.0 Safari/537.36"
)
BROWSER = {"User-Agent": CHROME, "Accept": "text/html,*/*;q=0.8", "Accept-Language": "en-GB,en;q=0.9"}
LINK_FIELDS = "id slug shortUrl destination title status startsAt expiresAt createdAt clicks botClicks"
ERRORS = "userErrors { field code message }"


class Site:
    """One server process's worth of Waypost. Clicks are recorded only when a test calls `drain`."""

    def __init__(self, **settings):
        self._listener = socket.create_server(("127.0.0.1", 0))
        # uvloop would set this itself. Without it, each answer waits 40 ms for an acknowledgement.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = Settings(_env_file=None, **{"base_url": self.url, **settings})
        self.http = self.client()
        self._stop = asyncio.Event()

    def client(self, **options):
        """A client with cookies of its own. It never follows a redirect."""
        return httpx2.AsyncClient(base_url=self.url, trust_env=False, verify=False, timeout=30, **options)

    async def start(self, **server_options):
        started = asyncio.get_running_loop().create_future()
        self._task = asyncio.create_task(self._serve(started, server_options), context=contextvars.Context())
        await asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED)
        self.context = started.result() if started.done() else self._task.result()
        return self

    async def stop(self):
        await self.http.aclose()
        self._stop.set()
        await self._task

    async def _serve(self, started, server_options):
        with self._listener, hold_data_folder(self.settings):
            async with open_services(await prepare(self.settings, reserved_words())) as self.services:
                config = server_config(self.services)
                vars(config).update(server_options)
                started.set_result(contextvars.copy_context())
                await serve_http(config, self._listener, self._stop)

    async def run(self, coroutine):
        """Await a feature function or an ORM call against this site's database."""

        async def awaited():
            return await coroutine

        return await asyncio.create_task(awaited(), context=self.context.copy())

    async def drain(self):
        while await self.run(self.services.part(Drain).drain_once()):
            pass

    async def visit(self, path, method="GET", **headers):
        """As a person's browser. Name headers with underscores: `user_agent=...`."""
        sent = httpx2.Headers(BROWSER)
        sent.update({name.replace("_", "-"): value for name, value in headers.items()})
        return await self.http.request(method, path, headers=sent)

    async def post(self, query, token=None, client=None, /, **variables):
        """The HTTP response to a GraphQL request."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        body = {"query": query, "variables": variables}
        return await (client or self.http).post("/graphql", json=body, headers=headers)

    async def graphql(self, query, token=None, client=None, /, **variables):
        """The value of the request's one top-level field. Fails on `errors`."""
        body = (await self.post(query, token, client, **variables)).json()
        assert "errors" not in body, body["errors"]
        [value] = body["data"].values()
        return value

    async def add_user(self, email="owner@example.com", **options):
        await self.run(create_user(self.services, email, PASSWORD, **options))
        actor = await self.run(act_as(email))
        _, key = await self.run(create_key(actor, "Tests"))
        return User(self, email, key, actor)


@dataclass
class User:
    """Someone who calls the API, with a key or, after `signed_in`, with a session."""

    site: Site
    email: str
    token: str
    actor: Actor

    def on(self, site):
        return User(site, self.email, self.token, self.actor)

    async def signed_in(self):
        query = "mutation($input: SessionCreateInput!) { sessionCreate(input: $input) { accessToken } }"
        session = await self.site.graphql(query, input={"email": self.email, "password": PASSWORD})
        return User(self.site, self.email, session["accessToken"], self.actor)

    async def graphql(self, query, /, **variables):
        return await self.site.graphql(query, self.token, None, **variables)

    async def error(self, query, /, **variables):
        """The first of the answer's `errors`."""
        return (await self.site.post(query, self.token, None, **variables)).json()["errors"][0]

    async def try_create(self, destination="https://example.com/", **fields):
        selection = f"link {{ {LINK_FIELDS} }} {ERRORS}"
        query = f"mutation($input: LinkCreateInput!) {{ linkCreate(input: $input) {{ {selection} }} }}"
        return await self.graphql(query, input={"destination": destination, **fields})

    async def try_update(self, link, **fields):
        call = f"linkUpdate(id: $id, input: $input) {{ link {{ {LINK_FIELDS} }} {ERRORS} }}"
        query = f"mutation($id: ID!, $input: LinkUpdateInput!) {{ {call} }}"
        return await self.graphql(query, id=link["id"], input=fields)

    async def try_delete(self, link):
        query = f"mutation($id: ID!) {{ linkDelete(id: $id) {{ link {{ {LINK_FIELDS} }} {ERRORS} }} }}"
        return await self.graphql(query, id=link["id"])

    async def create(self, destination="https://example.com/", **fields):
        return _link(await self.try_create(destination, **fields))

    async def update(self, link, **fields):
        return _link(await self.try_update(link, **fields))

    async def delete(self, link):
        return _link(await self.try_delete(link))

    async def link(self, slug, fields=LINK_FIELDS):
        return await self.graphql(f"query($slug: String!) {{ link(slug: $slug) {{ {fields} }} }}", slug=slug)


def _link(payload):
    assert payload["userErrors"] == []
    return payload["link"]


def refusal(payload):
    """The field and code of a payload's one error."""
    [error] = payload["userErrors"]
    return error["field"], error["code"]


async def eventually(check, seconds=15):
    """Await `check()` until it gives something true."""
    async with asyncio.timeout(seconds):
        while not (result := await check()):
            await asyncio.sleep(0.03)
    return result
