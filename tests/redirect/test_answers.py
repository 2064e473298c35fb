"""What a visitor is told. Each test runs with the fast path, and with uvicorn's own protocol."""

import asyncio
from datetime import timedelta

import pytest

from waypost.core.instants import utc_now


@pytest.fixture(params=[{}, {"http": "httptools"}], ids=["fast", "asgi"])
async def site(request, launch):
    return await launch(server=request.param)


async def test_a_redirect_is_an_uncached_302_with_the_destination_byte_for_byte(site, owner):
    destinations = (
        "https://example.com/?abc+123",
        "https://example.com/login?key=7p%2fDh%2bQ5&out=https://example.com/lib/",
        "https://example.com/" + "x" * 5980,
    )
    for destination in destinations:
        answer = await site.visit((await owner.create(destination))["shortUrl"])
        assert (answer.status_code, answer.headers["location"]) == (302, destination)
        assert set(answer.headers) == {"date", "location", "cache-control", "content-length"}
        assert (answer.headers["cache-control"], answer.content) == ("no-store", b"")


async def test_browsers_get_a_page_and_other_clients_json_and_neither_is_cached(site, owner):
    await owner.update(await owner.create(slug="paused"), paused=True)
    await owner.delete(await owner.create(slug="deleted"))
    await owner.create(slug="expired", expiresAt="2020-01-01T00:00:00Z")
    await owner.create(slug="later", startsAt="2090-01-01T00:00:00Z")
    expected = {
        "unknown": (404, "NOT_FOUND"),
        "later": (404, "NOT_FOUND"),
        "paused": (410, "PAUSED"),
        "deleted": (410, "DELETED"),
        "expired": (410, "EXPIRED"),
    }

    for slug, (status, code) in expected.items():
        page, data = await site.visit(f"/{slug}"), await site.http.get(f"/{slug}")
        head = await site.visit(f"/{slug}", "HEAD")
        assert page.status_code == data.status_code == head.status_code == status
        assert page.headers["cache-control"] == data.headers["cache-control"] == "no-store"
        assert page.headers["content-type"].startswith("text/html")
        assert "example.com" not in page.text
        assert len(page.content) < 15_000
        assert data.json()["error"]["code"] == code


async def test_a_path_that_no_link_could_have_is_simply_not_found(site):
    for path in (
        "/%00",
        "/%ff%fe",
        "/" + "a" * 5000,
        "/a%0d%0aSet-Cookie:b",
        "/...",
        "/" + "a/" * 400,
        "/%2F",
    ):
        assert (await site.visit(path)).status_code == 404, path


async def test_a_cached_link_stops_at_its_expiry_and_keeps_its_clicks(site, owner):
    link = await owner.create(slug="brief")
    assert (await site.visit("/brief")).status_code == 302
    expires_at = utc_now() + timedelta(seconds=0.5)
    await owner.update(link, expiresAt=expires_at.isoformat())
    answered = 1 + ((await site.visit("/brief")).status_code == 302)

    await asyncio.sleep((expires_at - utc_now()).total_seconds() + 0.01)

    assert (await site.visit("/brief")).status_code == 410
    await site.drain()
    assert await owner.link("brief", "status clicks") == {"status": "EXPIRED", "clicks": answered}


async def test_people_are_counted_apart_from_bots_heads_and_prefetches(site, owner):
    await owner.create(slug="counted")

    await site.visit("/counted", user_agent="Twitterbot/1.0")
    await site.visit("/counted", user_agent="")
    await site.visit("/counted", "HEAD")
    await site.visit("/counted", sec_purpose="prefetch;prerender")
    await site.visit("/counted", x_moz="prefetch")
    await site.drain()
    assert await owner.link("counted", "clicks botClicks") == {"clicks": 0, "botClicks": 5}

    await site.visit("/counted")
    await site.visit("/counted")
    await site.drain()
    assert await owner.link("counted", "clicks botClicks") == {"clicks": 2, "botClicks": 5}
