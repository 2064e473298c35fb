import asyncio
import json

import pytest
from websockets.asyncio.client import connect

from tests.support.teams import Name, add_member, do, key_of, session_of
from waypost.analytics import live
from waypost.graph import subscriptions


class Feed:
    def __init__(self, socket):
        self._socket = socket

    async def subscribe(self, query="subscription { liveClicks { clicks } }"):
        await self._socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
        return await self.next()

    async def next(self):
        """The clicks of the next message, or its error's code."""
        payload = json.loads(await asyncio.wait_for(self._socket.recv(), 15)).get("payload")
        if payload is None:
            return "complete"
        errors = payload if isinstance(payload, list) else payload.get("errors")
        return (
            errors[0].get("extensions", {}).get("code", errors[0]["message"])
            if errors
            else payload["data"]["liveClicks"]["clicks"]
        )


@pytest.fixture
async def feed_for(site):
    sockets = []

    async def open_feed(caller):
        socket = await connect(
            f"ws://127.0.0.1:{site.port}/graphql", subprotocols=["graphql-transport-ws"], proxy=None
        )
        sockets.append(socket)
        await socket.send(
            json.dumps({"type": "connection_init", "payload": {"Authorization": f"Bearer {caller.token}"}})
        )
        await socket.recv()
        return Feed(socket)

    yield open_feed
    for socket in sockets:
        await socket.close()


async def test_a_removed_member_gets_no_further_click_and_cannot_subscribe_again(
    site, owner, feed_for, monkeypatch
):
    monkeypatch.setattr(subscriptions, "LOOK_AGAIN_SECONDS", 60)
    await owner.create(slug="a")
    person, boss = await add_member(owner, "editor"), await session_of(owner)
    feeds = [await feed_for(caller) for caller in (person, await key_of(person))]
    assert [await feed.subscribe() for feed in feeds] == [0, 0]

    async def click():
        await site.visit("/a")
        await site.drain()
        return [await feed.next() for feed in feeds]

    assert await click() == [1, 1]
    await do(boss, "memberRemove", userId=person.actor.user_id)

    assert await click() == ["UNAUTHENTICATED"] * 2
    assert await feeds[0].next() == "complete"
    assert await feeds[0].subscribe() == "UNAUTHENTICATED"


async def test_a_quiet_feed_starts_afresh_on_a_new_role_and_ends_with_its_session(
    site, owner, feed_for, monkeypatch
):
    monkeypatch.setattr(subscriptions, "LOOK_AGAIN_SECONDS", 0.05)
    person = await add_member(owner, "editor")
    feed = await feed_for(person)
    assert await feed.subscribe() == 0

    await do(await session_of(owner), "memberRoleChange", userId=person.actor.user_id, role=Name("VIEWER"))
    assert await feed.next() == 0

    await do(person, "sessionDelete")
    assert await feed.next() == "UNAUTHENTICATED"


async def test_a_socket_has_the_same_limits_and_masks_errors_too(owner, feed_for, monkeypatch):
    async def fail(scope):
        yield 0, 0, []
        raise KeyError("a detail")

    monkeypatch.setattr(live, "follow", fail)
    feed = await feed_for(owner)

    assert await feed.subscribe("subscription { liveClicks { " + "clicks " * 2001 + "} }") == "TOO_LONG"
    assert "not allowed" in await feed.subscribe("mutation { sessionDelete { __typename } }")
    assert await feed.subscribe() == 0
    assert await feed.next() == "INTERNAL"
