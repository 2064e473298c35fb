import dataclasses

import pytest

from tests.links.calls import bulk, history, listed, mutate, on_link, where
from tests.support.site import refusal
from waypost.core.actor import Permission
from waypost.core.errors import Refusal
from waypost.db import sql
from waypost.moderation.bans import ban_link, unban_link


async def stored_history():
    return str([row[0] for row in await sql.fetch("SELECT snapshot FROM changes")])


async def test_going_back_restores_a_version_but_not_its_password_or_uses(site, owner):
    rules = [{"destination": "https://example.com/tv", "devices": ["TV"]}]
    link = await owner.create("https://example.com/1", slug="first", tags=["a"], maxClicks=5, rules=rules)
    await where(site, "/first")
    changes = {"destination": "https://example.com/2", "slug": "second", "tags": None, "rules": None}
    await owner.update(link, **changes, password="hunter2")
    await owner.update(link, **changes)

    updated, created = await history(owner, link)
    await on_link(owner, "linkRevert", link, versionId=("ID!", created["id"]))

    assert (updated["action"], updated["author"]) == ("UPDATED", {"email": owner.email})
    assert [tuple(change.values()) for change in updated["changes"]] == [
        ("slug", "first", "second"),
        ("destination", "https://example.com/1", "https://example.com/2"),
        ("tags", "a", None),
        ("rules", "Rule 1 (device TV) → https://example.com/tv", None),
        ("password", None, "set"),
    ]
    assert await owner.link("second", "slug tags hasPassword usesSpent otherUrls rules { name }") == {
        "slug": "first",
        "tags": ["a"],
        "hasPassword": True,
        "usesSpent": 1,
        "otherUrls": [f"{site.url}/second"],
        "rules": [{"name": "Rule 1"}],
    }
    assert "argon2" not in await stored_history()
    stranger = await site.add_user("other@example.com")
    theirs = await stranger.create()
    assert await history(stranger, link) == []
    borrowed = await on_link(stranger, "linkRevert", theirs, versionId=("ID!", created["id"]))
    assert refusal(borrowed) == ("versionId", "NOT_FOUND")


async def test_a_link_comes_back_from_the_bin_unless_its_alias_has_gone(site, owner):
    link = await owner.create("https://example.com/old", slug="menu", archived=True)
    assert (await listed(owner), await listed(owner, archived=True)) == ([], ["menu"])
    await owner.delete(link)
    assert (await listed(owner, status="DELETED"), await where(site, "/menu")) == (["menu"], 410)

    await on_link(owner, "linkRestore", link)
    assert await where(site, "/menu") == "https://example.com/old"

    await owner.delete(link)
    await owner.create("https://example.com/new", slug="MENU")
    assert refusal(await on_link(owner, "linkRestore", link)) == ("slug", "TAKEN")
    await on_link(owner, "linkRestore", link, slug=("String", "menu2"))
    assert [await where(site, path) for path in ("/menu", "/menu2")] == [
        "https://example.com/new",
        "https://example.com/old",
    ]


async def test_emptying_the_bin_erases_links_and_keeps_their_aliases_for_the_workspace(site, owner):
    link = await owner.create("https://example.com/private", slug="menu", title="Private", tags=["x"])
    await owner.create(slug="kept")
    await owner.delete(link)

    assert (await mutate(owner, "binEmpty", "count"))["count"] == 1

    assert (await listed(owner, status="DELETED"), await listed(owner)) == ([], ["kept"])
    assert refusal(await on_link(owner, "linkRestore", link)) == ("id", "NOT_FOUND")
    rows = str([tuple(row) for row in await sql.fetch("SELECT * FROM links")])
    assert "private" not in (rows + await stored_history()).lower()
    assert await where(site, "/menu") == 410
    stranger = await site.add_user("other@example.com")
    assert refusal(await stranger.try_create(slug="menu")) == ("slug", "TAKEN")
    await owner.create(slug="menu")


async def test_nothing_that_an_owner_does_lifts_a_ban(site, owner):
    link = await owner.create(
        slug="bad", fallbackUrl="https://example.org/", expiresAt="2020-01-01T00:00:00Z"
    )
    admin = (await site.add_user("admin@example.com", is_admin=True)).actor
    admin = dataclasses.replace(admin, permissions=frozenset(Permission))
    link_id = int(link["id"])
    with pytest.raises(Refusal):
        await ban_link(site.services, owner.actor, link_id, "")

    await ban_link(site.services, admin, link_id, "")

    banned, created = await history(owner, link)
    assert (banned["action"], banned["author"], await where(site, "/bad")) == ("BANNED", None, 410)
    await owner.update(link, paused=False, expiresAt=None)
    await on_link(owner, "linkRevert", link, versionId=("ID!", created["id"]))
    await owner.delete(link)
    assert refusal(await owner.try_create(slug="bad")) == ("slug", "TAKEN")
    assert refusal((await bulk(owner, "linkBulkPurge", [link]))["results"][0]) == ("id", "INVALID")
    assert (await on_link(owner, "linkRestore", link))["link"]["status"] == "BANNED"
    await unban_link(site.services, admin, link_id)
    assert await where(site, "/bad") == "https://example.org/"
