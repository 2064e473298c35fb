import csv
import io
import json
from dataclasses import replace

import pytest

from tests.support.site import Site
from tests.transfer.helpers import SAMPLES, add_domain, run_import, stored_links
from waypost.core.actor import Permission
from waypost.db.models.links import Alias, Link
from waypost.transfer.export import Format, export_links

HOST = "go2.example.com"
# What belongs to an installation rather than to the link.
LOCAL = {"id", "workspace_id", "creator_id", "words", "password_set_at"}


async def exported(user, form):
    answer = await user.site.http.get(
        f"/-/export/links.{form}", headers={"Authorization": f"Bearer {user.token}"}
    )
    return answer.raise_for_status().content


async def everything(user):
    names = [*(Link._meta.db_fields - LOCAL), "clicks", "bot_clicks"]

    async def own_aliases():
        mine = Alias.filter(link__workspace_id=user.actor.workspace_id)
        return await mine.values_list("key", "slug", "custom", "link__slug")

    aliases = await user.site.run(own_aliases())
    return [{name: getattr(link, name) for name in names} for link in await stored_links(user)], sorted(
        aliases
    )


async def fill(site, owner):
    await add_domain(owner, HOST)
    await run_import(owner, SAMPLES / "kutt.sqlite")
    await run_import(owner, "alias,url\nDocs,https://example.com/1\ndocs,https://example.com/2")
    rich = await owner.create(
        "https://example.com/?a=1,2;3",
        slug="-rich",
        title='=HYPERLINK("x");=1',
        notes="'+two\nlines",
        tags=["a,b", "c|d", "[e]"],
        startsAt="2020-01-02T03:04:05.000006Z",
        expiresAt="2090-01-01T00:00:00Z",
        fallbackUrl="https://example.com/over",
        forwardQuery=True,
        forwardPath=True,
        rules=[{"destination": "https://example.de/", "countries": ["DE"]}],
        variants=[{"destination": f"https://example.com/{n}", "weight": n} for n in (1, 2)],
        card={"title": "A card"},
    )
    await site.visit("/-rich")
    await site.visit("/-rich", user_agent="Twitterbot/1.0")
    await owner.update(rich, slug="v1.2/renamed")
    await owner.update(rich, domain=HOST)
    await owner.update(
        await owner.create(password="a link's password", tags=["@x"]), paused=True, archived=True
    )
    await owner.create(slug="twice", maxClicks=2)
    await site.visit("/twice")
    await site.visit("/twice")
    await owner.delete(await owner.create(slug="binned"))
    await site.drain()


@pytest.mark.parametrize("form", ["csv", "json"])
async def test_an_export_imported_into_an_empty_installation_gives_the_same_links(
    site, owner, tmp_path, form
):
    await fill(site, owner)
    await (await site.add_user("other@example.com")).create(slug="not-mine")
    content = await exported(owner, form)
    assert b"not-mine" not in content
    before = await everything(owner)

    empty = await Site(data_dir=tmp_path / "empty").start()
    try:
        newcomer = await empty.add_user()
        await add_domain(newcomer, HOST)
        result, refused = await run_import(newcomer, content)
        assert (result.created, result.moved_from, refused) == (12, {}, [])
        assert await everything(newcomer) == before
    finally:
        await empty.stop()


async def test_an_export_runs_no_formula_and_shows_a_viewer_no_hash(site, owner):
    assert json.loads(await exported(owner, "json"))["links"] == []
    await owner.create(slug="-x", title="=1+1", notes="@SUM(A1)", tags=["+tag"], password="a link's password")
    [row] = csv.DictReader(io.StringIO((await exported(owner, "csv")).decode("utf-8-sig")))
    assert [row[name] for name in ("slug", "title", "notes", "tags")] == [
        "'-x",
        "'=1+1",
        "'@SUM(A1)",
        "'+tag",
    ]
    assert row["password_hash"].startswith("$argon2")

    viewer = replace(owner.actor, permissions=frozenset({Permission.LINKS_READ}))
    text = "".join([part async for part in export_links(site.services, viewer, Format.JSON)])
    assert json.loads(text)["links"][0]["password_hash"] is True
