import json
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.reports import click_on, record
from waypost.analytics import live
from waypost.core.instants import now_micros
from waypost.db.models.accounts import ApiKey
from waypost.graph import subscriptions

FEED = "subscription($id: ID) { liveClicks(linkId: $id) { clicks botClicks sample { country link { id } } } }"
NOTHING = {"clicks": 0, "botClicks": 0, "sample": []}


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(live, "LOOK_SECONDS", 0.02)


@asynccontextmanager
async def socket_to(site, token):
    url = f"ws://127.0.0.1:{site.port}/graphql"
    async with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        await socket.send(
            json.dumps({"type": "connection_init", "payload": {"Authorization": f"Bearer {token}"}})
        )
        assert json.loads(await socket.recv())["type"] == "connection_ack"
        yield socket


async def start(socket, query, name="1", **variables):
    payload = {"query": query, "variables": variables}
    await socket.send(json.dumps({"type": "subscribe", "id": name, "payload": payload}))
    return await receive(socket)


async def receive(socket):
    text = await socket.recv()
    assert isinstance(text, str)
    return json.loads(text)["payload"]


async def test_a_socket_streams_another_nodes_clicks_until_its_key_is_revoked(
    launch, site, owner, monkeypatch
):
    monkeypatch.setattr(subscriptions, "LOOK_AGAIN_SECONDS", 0.05)
    other, stranger = await launch(), await site.add_user("stranger@example.com")
    link, sibling, theirs = await owner.create(), await owner.create(), await stranger.create()
    await record(site, [click_on(owner, link)])
    async with socket_to(site, owner.token) as socket:
        assert await start(socket, FEED, id=link["id"]) == {"data": {"liveClicks": NOTHING}}
        crowd = [click_on(owner, link, address="8.8.8.8") for _ in range(100)]
        unseen = [click_on(owner, sibling), click_on(stranger, theirs), click_on(owner, link, 10**15)]
        await record(other, [click_on(owner, link, now_micros() - 10**6, head=True), *crowd, *unseen])
        sample = [{"country": "US", "link": {"id": link["id"]}}] * live.SAMPLE
        assert (await receive(socket))["data"]["liveClicks"] == {
            "clicks": 100,
            "botClicks": 1,
            "sample": sample,
        }

        assert "no such link" in str(await start(socket, FEED, "2", id=theirs["id"]))
        await socket.recv()  # that it is complete
        await ApiKey.all().delete()
        assert (await receive(socket))["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"


async def test_a_socket_needs_a_token_and_carries_only_so_many_subscriptions(site, owner, monkeypatch):
    monkeypatch.setattr(live, "MAX_FEEDS", 1)
    with pytest.raises(ConnectionClosed, match="4403"):
        async with socket_to(site, "wrong"):
            pass
    async with socket_to(site, owner.token) as socket:
        [refused] = await start(socket, "{ links { nodes { id } } }")
        assert refused["message"]
        assert await start(socket, FEED, "2") == {"data": {"liveClicks": NOTHING}}
        assert "live feeds open" in str(await start(socket, FEED, "3"))


async def test_server_sent_events_and_the_last_half_hour_show_the_same_clicks(site, owner):
    link, now = await owner.create(), now_micros()
    headers = {"Authorization": f"Bearer {owner.token}", "Accept": "text/event-stream"}
    query = "subscription { liveClicks { sample { id isQrScan } } }"
    async with site.http.stream("POST", "/graphql", json={"query": query}, headers=headers) as response:
        samples = []
        async for line in response.aiter_lines():
            if line.startswith("data:"):
                samples.append(json.loads(line[5:])["data"]["liveClicks"]["sample"])
                if len(samples) == 2:
                    break
                earlier = [click_on(owner, link, now - minutes * live.MINUTE) for minutes in (31, 20)]
                await record(site, [*earlier, click_on(owner, link, now, query="qr")])

    recent = await owner.graphql("{ recentClicks { clicks minutes { clicks } latest { id isQrScan } } }")
    assert recent["latest"] == samples[1]
    assert [click["isQrScan"] for click in samples[1]] == [True, False]
    busy = [place for place, minute in enumerate(recent["minutes"]) if minute["clicks"]]
    assert (recent["clicks"], len(recent["minutes"]), busy[1] - busy[0]) == (2, 30, 20)
