"""Accounts on a running server, made in this process: the command line takes seconds to start."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.support.node import PASSWORD, Node
from waypost.accounts.keys import create_key
from waypost.accounts.users import act_as, create_user
from waypost.app import reserved_words
from waypost.installation import prepare
from waypost.services import open_services
from waypost.settings import Settings

_numbers = itertools.count(1)


@dataclass
class Person:
    site: Node
    email: str
    key: str

    def graphql(self, query, **variables):
        """The value of the request's one top-level field."""
        [value] = self.site.graphql(query, variables, self.key).values()
        return value

    def create_link(self, destination="https://example.com/", **fields):
        payload = self.graphql(
            """mutation($input: LinkCreateInput!) {
                linkCreate(input: $input) { link { id slug shortUrl } userErrors { message } }
            }""",
            input={"destination": destination, **fields},
        )
        assert payload["userErrors"] == []
        return payload["link"]


def run_on(site, command):
    """Runs `await command(services)` against the server's data, as one of its own commands would."""

    async def with_services():
        settings = Settings(_env_file=None, data_dir=site.data_dir, base_url=site.base_url)
        async with open_services(await prepare(settings, reserved_words())) as services:
            return await command(services)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, with_services()).result()


def add_person(site, email=None, **options):
    email = email or f"person{next(_numbers)}@example.com"

    async def create(services):
        await create_user(services, email, PASSWORD, **options)
        return (await create_key(await act_as(email), "Tests"))[1]

    return Person(site, email, run_on(site, create))
