from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest

from tests.transfer.helpers import EXPECTED, SAMPLES, read, run_import, stored_links
from waypost.core.instants import utc_now
from waypost.db import sql


def moment(text):
    return text and datetime.fromisoformat(text).astimezone(UTC)


@pytest.mark.parametrize("name", EXPECTED)
async def test_a_sample_imports_to_its_expected_links_and_only_once(site, owner, name):
    rehearsal, _ = await run_import(owner, SAMPLES / name, dry_run=True)
    assert await stored_links(owner) == []
    report, refused = await run_import(owner, SAMPLES / name)
    assert (report.created, refused) == (6, [])
    assert (rehearsal.created, rehearsal.notes(), rehearsal.preview) == (6, report.notes(), report.preview)
    again, refused = await run_import(owner, SAMPLES / name)
    assert (again.created, again.already_there, again.past_clicks, refused) == (0, 6, 0, [])

    logged = dict(map(tuple, await sql.fetch("SELECT link_id, count(*) FROM clicks GROUP BY link_id")))
    for link, expected in zip(await stored_links(owner), EXPECTED[name], strict=True):
        assert link.aliases == [expected["slug"], *expected.get("other_slugs", [])]
        assert (link.slug, link.destination) == (expected["slug"], expected["destination"])
        assert (link.title, list(link.tags)) == (expected["title"], expected["tags"])
        assert (link.notes, link.expires_at) == (expected.get("comment"), moment(expected.get("expires")))
        assert (link.clicks, logged.get(link.id, 0)) == (
            expected["clicks"] or 0,
            expected.get("logged_clicks", 0),
        )
        if expected["created"]:
            assert link.created_at == moment(expected["created"])
        else:
            assert utc_now() - link.created_at < timedelta(minutes=5)
        for slug in link.aliases:
            answer = await site.visit(f"/{quote(slug)}")
            if expected.get("deleted") or expected.get("banned"):
                assert answer.status_code == 410
            elif expected.get("has_password"):
                assert "/unlock/" in answer.headers["location"]
            else:
                assert answer.headers["location"] == expected["destination"]
        assert bool(link.banned_at) == expected.get("banned", False)


def test_each_sample_is_recognised():
    products = {"shortio": "Short.io", "yourls": "YOURLS"}
    for name in EXPECTED:
        product = name.replace(".", "_").partition("_")[0]
        assert read(SAMPLES / name)[0].source == products.get(product, product.capitalize())


async def test_a_password_from_kutts_database_still_opens_its_link(site, owner):
    report, _ = await run_import(owner, SAMPLES / "kutt.sqlite")
    assert report.locked == 0
    assert (await site.http.post("/007/unlock", json={"password": "wrong"})).status_code == 401
    opened = await site.http.post("/007/unlock", json={"password": "open-sesame"})
    assert opened.json()["url"].startswith("https://example.com/login")
