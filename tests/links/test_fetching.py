"""Every request here goes to a server that the test itself runs on loopback."""

import asyncio
import gzip
import time
from contextlib import AsyncExitStack
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from aiohttp import web

from tests.links.calls import history, listed, mutate, on_link
from tests.links.test_qr import picture
from tests.support.site import refusal
from waypost.db import sql
from waypost.links.health import check_due_links
from waypost.links.outbound import Failure, FetchError, Outbound

PAGE = "<meta charset=latin1><title>\n Café &amp; bar</title><meta property=og:image content=/a.png><title>No"


@pytest.fixture
async def remote():
    """Answers `/status/N` with N, and notes each path that it is asked for."""
    remote = SimpleNamespace(seen=[], status=404)

    async def answer(request):
        remote.seen.append(request.path)
        match request.path.split("/")[1:]:
            case ["status", status]:
                return web.Response(status=int(status))
            case ["changing"]:
                return web.Response(status=remote.status)
            case ["hop"]:
                return web.Response(status=302, headers={"Location": request.query.get("to", "/hop")})
            case ["echo"]:
                return web.Response(body=request.headers["X-Sign"].encode() + await request.read())
            case ["packed"]:
                return web.Response(
                    body=gzip.compress(bytes(5_000_000)), headers={"Content-Encoding": "gzip"}
                )
            case ["a.png"]:
                return web.Response(body=picture(kind="JPEG"))
            case ["slow"]:
                await asyncio.sleep(0.5)
        return web.Response(body=PAGE.encode("latin-1"), content_type="text/html")

    runner = web.ServerRunner(web.Server(answer))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    remote.port = runner.addresses[0][1]
    remote.url = f"http://127.0.0.1:{remote.port}"
    yield remote
    await runner.cleanup()


@pytest.fixture
async def outbound():
    async with AsyncExitStack() as cleanup:
        yield lambda allow: Outbound(
            SimpleNamespace(settings=SimpleNamespace(allow_private_destinations=allow), cleanup=cleanup)
        )


async def failure(client, url, **options):
    with pytest.raises(FetchError) as raised:
        await client.request("GET", url, **options)
    return raised.value.failure


async def test_the_guard_judges_addresses(outbound):
    strict, lenient = outbound(False), outbound(True)
    expected = {
        "93.184.216.34": (True, True),
        **dict.fromkeys(
            ("10.0.0.1", "127.0.0.1", "::ffff:127.0.0.1", "64:ff9b::a00:1", "224.0.0.1"), (False, True)
        ),
        **dict.fromkeys(("169.254.1.1", "fe80::1", "::ffff:169.254.1.1"), (False, False)),
    }

    judged = {
        text: (strict.may_reach(ip_address(text)), lenient.may_reach(ip_address(text))) for text in expected
    }

    assert judged == expected


async def test_the_guard_acts_at_connect_time_and_on_every_hop(outbound, remote):
    for host in ("127.0.0.1", "localhost", "0x7f.1"):
        assert await failure(outbound(False), f"http://{host}:{remote.port}/") is Failure.FORBIDDEN
    assert remote.seen == []

    # The same server under another name needs a new connection, and by then its address is forbidden.
    client = outbound(True)
    client.may_reach = lambda _: not remote.seen
    assert await failure(client, f"{remote.url}/hop?to=http://localhost:{remote.port}/") is Failure.FORBIDDEN
    assert remote.seen == ["/hop"]


async def test_redirects_size_time_and_rate_are_capped(outbound, remote):
    client = outbound(True)

    assert (await client.request("GET", f"{remote.url}/hop?to=/status/204")).status == 204
    assert (await client.request("POST", f"{remote.url}/hop")).status == 302
    assert (
        await client.request("POST", f"{remote.url}/echo", headers={"X-Sign": "a"}, body=b"b")
    ).body == b"ab"
    assert (await client.request("GET", f"{remote.url}/packed", max_bytes=1000)).body == bytes(1000)
    assert await failure(client, f"{remote.url}/hop") is Failure.TOO_MANY_REDIRECTS
    assert await failure(client, f"{remote.url}/hop?to=about:blank") is Failure.FORBIDDEN
    assert await failure(client, f"{remote.url}/slow", seconds=0.2) is Failure.NO_ANSWER
    fresh, started = outbound(True), time.monotonic()
    await asyncio.gather(*(fresh.request("GET", remote.url) for _ in range(16)))
    assert time.monotonic() - started > 0.45


async def test_a_title_is_fetched_when_asked_and_never_for_a_guarded_link(launch, remote):
    owner = await (await launch(allow_private_destinations=True)).add_user()
    guarded = await owner.create(f"{remote.url}/secret", maxClicks=1)
    await owner.create(f"{remote.url}/page")

    async def fetch(path):
        return await mutate(owner, "pageFetch", "page { title imageUrl }", url=("String!", remote.url + path))

    assert refusal(await fetch("/secret")) == ("url", "INVALID")
    assert refusal(await on_link(owner, "linkCheck", guarded)) == ("id", "INVALID")
    assert remote.seen == []
    assert (await fetch("/page"))["page"] == {"title": "Café & bar", "imageUrl": f"{remote.url}/a.png"}
    assert "status 404" in (await fetch("/status/404"))["userErrors"][0]["message"]
    image, page = [
        await mutate(owner, "imageFetch", "dataUrl", url=("String!", remote.url + path))
        for path in ("/a.png", "/page")
    ]
    assert (image["dataUrl"][:27], refusal(page)) == ("data:image/png;base64,iVBOR", ("url", "INVALID"))


async def test_scheduled_checks_mark_a_link_broken_after_three_failures_and_mend_it(launch, remote):
    site = await launch(allow_private_destinations=True)
    owner = await site.add_user()
    link = await owner.create(f"{remote.url}/changing", slug="gone")
    await owner.create(f"{remote.url}/status/403", slug="shy")
    await owner.create(f"{remote.url}/secret", password="x")

    async def broken_after_a_round():
        await site.run(sql.fetch("UPDATE check_schedules SET due_at = 1"))
        while await site.run(check_due_links(site.services)):
            pass
        return await listed(owner, broken=True)

    assert (await broken_after_a_round(), remote.seen) == ([], [])
    await mutate(await owner.signed_in(), "linkChecksSet", enabled=("Boolean!", True))
    assert [await broken_after_a_round() for _ in range(4)] == [[], [], ["gone"], ["gone"]]
    assert "/secret" not in remote.seen

    remote.status = 200
    checked = await on_link(owner, "linkCheck", link, "link { brokenAt health { failures } }")
    assert checked["link"] == {"brokenAt": None, "health": {"failures": 0}}
    assert [version["action"] for version in await history(owner, link)] == ["MENDED", "BROKE", "CREATED"]
    await owner.update(link, destination=f"{remote.url}/new")
    assert await owner.link("gone", "health { failures }") == {"health": None}
