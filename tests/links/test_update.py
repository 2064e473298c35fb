from tests.support.site import refusal


async def test_an_omitted_field_is_kept_and_null_clears_it(owner):
    link = await owner.create(title="Kept", expiresAt="2040-01-01T05:45:00.123456+05:45")

    link = await owner.update(link, destination="https://example.com/new")
    assert (link["title"], link["expiresAt"]) == ("Kept", "2040-01-01T00:00:00.123456+00:00")
    link = await owner.update(link, title=None, expiresAt=None)
    assert (link["title"], link["expiresAt"], link["destination"]) == (None, None, "https://example.com/new")
    assert refusal(await owner.try_update(link, destination=None)) == ("destination", "INVALID")
    assert refusal(await owner.try_update(link, slug=None)) == ("slug", "INVALID")


async def test_saving_an_untouched_form_changes_nothing_however_often(site, owner):
    link = await owner.create("https://example.com/My%20File.pdf")

    for _ in range(3):
        link = await owner.update(link, destination=link["destination"], slug=link["slug"])

    assert (await site.visit(f"/{link['slug']}")).headers["location"] == "https://example.com/My%20File.pdf"


async def test_an_edit_shows_at_once_under_every_spelling_and_old_alias(site, owner):
    link = await owner.create("https://example.com/old", slug="Before")
    await owner.update(link, slug="after")
    paths = ("/Before", "/before/", "/after", "/AFTER")
    assert {(await site.visit(path)).headers["location"] for path in paths} == {"https://example.com/old"}

    await owner.update(link, destination="https://example.com/new")

    assert {(await site.visit(path)).headers["location"] for path in paths} == {"https://example.com/new"}


async def test_another_workspace_can_neither_see_nor_change_a_link(site, owner):
    link = await owner.create(slug="private")
    stranger = await site.add_user("other@example.com")

    assert await stranger.link("private") is None
    assert await stranger.graphql("{ links { nodes { id } } }") == {"nodes": []}
    assert refusal(await stranger.try_update(link, title="Mine")) == ("id", "NOT_FOUND")
    assert refusal(await stranger.try_delete(link)) == ("id", "NOT_FOUND")
    assert await owner.link("private") == link


async def test_an_id_that_is_not_one_is_not_found(owner):
    for text in ("abc", "-1", "9" * 30, "", "²"):
        assert refusal(await owner.try_delete({"id": text})) == ("id", "NOT_FOUND")
