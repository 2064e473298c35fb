import html
import re

from tests.links.calls import where
from tests.support.site import BROWSER, refusal
from waypost.clicks.journal import Journal

SECRET = "https://example.com/the-secret-place"


def journaled(site, monkeypatch):
    clicks, journal = [], site.services.part(Journal)
    append = journal.append
    monkeypatch.setattr(journal, "append", lambda click: (clicks.append(click), append(click)))
    return clicks


async def submit(site, page, **fields):
    action, referrer = (
        html.unescape(re.search(rf'{name}="(.*?)"', page.text)[1]) for name in ("action", "value")
    )
    return await site.http.post(action, data={"referrer": referrer, **fields}, headers=BROWSER)


async def test_unlocking_keeps_the_first_requests_referrer_query_and_path(site, owner, monkeypatch):
    clicks = journaled(site, monkeypatch)
    rules = [{"name": "News", "destination": f"{SECRET}?utm_source=n", "referrers": ["news.example"]}]
    await owner.create(slug="doc", password="sésame", forwardQuery=True, forwardPath=True, rules=rules)

    location = await where(site, "/DOC/a%2fb?qr&k=7p%2fD+x", referer="https://news.example/?a=1&b")
    page = await site.visit(location)
    wrong = await submit(site, page, password="sesame")
    right = await submit(site, wrong, password="sésame")

    assert location.startswith("/unlock/doc/")
    assert (page.status_code, wrong.status_code, right.status_code) == (200, 401, 303)
    assert len(page.content) < 15_000
    assert right.headers["location"] == f"{SECRET}/a%2fb?utm_source=n&k=7p%2fD+x"
    [click] = clicks
    assert (click.visit.referrer, click.visit.query) == ("https://news.example/?a=1&b", "qr&k=7p%2fD+x")
    assert (click.route, click.campaign) == ("News", "utm_source=n")


async def test_nothing_reveals_the_destination_before_the_password(site, owner):
    link = await owner.create(SECRET, slug="doc", password="open", card={"title": "<b>Plans</b>"})

    answers = [
        await site.visit(path, method, user_agent=agent)
        for path in (
            "/doc",
            "/doc+",
            "/unlock/doc",
            "/doc/unlock",
            '/unlock/doc?referrer="><i>&query=%0d%0a"',
        )
        for method in ("GET", "HEAD")
        for agent in (BROWSER["User-Agent"], "Twitterbot/1.0")
    ]
    bodies = [b"", b"{}", b"{", b'{"password": 1}', b'{"password": null}', b"x" * 40_000, b"password=%ff"]
    refused = [await site.http.post("/doc/unlock", content=body) for body in bodies]

    assert [answer.status_code for answer in refused] == [401, 401, 400, 400, 401, 413, 401]
    for answer in answers + refused:
        assert not re.search("secret|<b>|<i>", f"{answer.headers} {answer.text}")
    assert refusal(await owner.try_update(link, password="")) == ("password", "INVALID")
    await owner.update(link, password=None)
    assert (await where(site, "/unlock/doc?query=a%3D1"), await where(site, "/doc")) == ("/doc?a=1", SECRET)


async def test_unlocking_checks_the_links_state_again_and_counts_one_click(site, owner):
    link = await owner.create(SECRET, slug="doc", password="open")

    async def unlock(path="/doc/unlock"):
        return await site.http.post(path, json={"password": "open"}, headers=BROWSER)

    await site.visit(await where(site, "/doc"))
    assert (await unlock()).json() == {"url": SECRET}
    await owner.update(link, paused=True)
    assert [(await unlock(path)).status_code for path in ("/doc/unlock", "/none/unlock")] == [410, 404]
    assert await where(site, "/unlock/doc") == 410
    await site.drain()
    assert await owner.link("doc", "clicks hasPassword") == {"clicks": 1, "hasPassword": True}


async def test_a_guesser_locks_out_only_their_own_address_from_that_one_link(site, owner):
    for slug in ("one", "two"):
        await owner.create(slug=slug, password="open")

    async def guess(slug, password, address, kind="json"):
        headers = {"X-Forwarded-For": address}
        return await site.http.post(f"/{slug}/unlock", headers=headers, **{kind: {"password": password}})

    statuses = [(await guess("one", "no", "203.0.113.1")).status_code for _ in range(11)]
    blocked = await guess("ONE", "open", "203.0.113.1", "data")

    assert statuses == [401] * 10 + [429]
    assert (blocked.status_code, "Try again in" in blocked.text) == (429, True)
    assert int(blocked.headers["retry-after"]) <= 60
    assert (await guess("one", "open", "203.0.113.2")).status_code == 200
    assert (await guess("two", "open", "203.0.113.1")).status_code == 200
