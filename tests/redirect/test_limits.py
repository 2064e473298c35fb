import asyncio
from collections import Counter

from tests.links.calls import history, where
from tests.support.site import BROWSER
from waypost.db import sql
from waypost.links import uses

SECRET = "https://example.com/the-secret-place"


async def test_200_visitors_on_two_nodes_and_a_limit_of_10_give_10_redirects(site, owner, launch):
    nodes = [site, await launch()]
    link = await owner.create(SECRET, slug="ten", maxClicks=10)

    answers = await asyncio.gather(*(where(nodes[number % 2], "/ten") for number in range(200)))

    assert Counter(answers) == {SECRET: 10, 410: 190}
    assert await owner.link("ten", "status usesSpent") == {"status": "USED_UP", "usesSpent": 10}
    assert [version["action"] for version in await history(owner, link)] == ["USED_UP", "CREATED"]


async def test_bots_and_heads_neither_use_up_a_link_nor_learn_where_it_goes(site, owner):
    for slug, limit in (("once", 1), ("twice", 2)):
        await owner.create(SECRET, slug=slug, maxClicks=limit)
        bot = {"user_agent": "facebookexternalhit/1.1"}
        answers = [
            await site.visit(f"/{slug}", **bot),
            await site.visit(f"/{slug}", **bot),
            await site.visit(f"/{slug}", "HEAD"),
            await site.visit(f"/{slug}", sec_purpose="prefetch"),
            await site.visit(f"/{slug}+"),
            await site.visit(f"/{slug}/unlock", "POST", **bot),
        ]
        assert [answer.status_code for answer in answers] == [200] * 5 + [403]
        assert not any("secret" in f"{answer.headers} {answer.text}" for answer in answers)

    assert [await where(site, "/twice") for _ in range(3)] == [SECRET, SECRET, 410]
    # A mail scanner that poses as a browser gets no further than the button.
    assert [await where(site, "/once") for _ in range(2)] == [200, 200]
    pressed = [await site.http.post("/once/unlock", data={"referrer": ""}, headers=BROWSER) for _ in range(2)]
    assert [(each.status_code, each.headers.get("location")) for each in pressed] == [
        (303, SECRET),
        (410, None),
    ]
    await site.drain()
    assert await owner.link("once", "clicks botClicks") == {"clicks": 1, "botClicks": 4}


async def test_a_changed_limit_keeps_the_uses_spent_and_an_ended_link_has_its_fallback(
    site, owner, monkeypatch
):
    link = await owner.create(SECRET, slug="few", maxClicks=5, fallbackUrl="https://example.org/")
    assert [await where(site, "/few") for _ in range(2)] == [SECRET] * 2

    assert (await owner.update(link, maxClicks=2))["status"] == "USED_UP"
    with monkeypatch.context() as patch:
        patch.delattr(uses.Turnstile, "admit")  # a used-up link is answered from the cache alone
        assert await where(site, "/few") == "https://example.org/"
    await owner.update(link, maxClicks=3)
    assert [await where(site, "/few") for _ in range(2)] == [SECRET, "https://example.org/"]
    await owner.update(link, maxClicks=None)
    assert await where(site, "/few") == SECRET


async def test_a_visitor_whom_the_database_keeps_waiting_gets_a_503_and_spends_nothing(
    site, owner, monkeypatch
):
    link = await owner.create(SECRET, slug="few", maxClicks=5)

    with monkeypatch.context() as patch:
        patch.setattr(uses, "PATIENCE", 0.1)
        async with sql.transaction():
            await sql.fetch("UPDATE links SET uses = 0 WHERE id = $1", int(link["id"]))
            assert await where(site, "/few") == 503

    assert await where(site, "/few") == SECRET
    assert await owner.link("few", "usesSpent") == {"usesSpent": 1}
