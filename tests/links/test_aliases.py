from tests.support.site import refusal
from waypost.db.models.links import Alias


async def destination_of(site, path):
    return (await site.visit(path)).headers.get("location")


async def test_an_alias_is_shown_as_typed_and_reached_in_any_case(site, owner):
    link = await owner.create("https://example.com/sale", slug="SpringSale")

    assert link["shortUrl"] == f"{site.url}/SpringSale"
    for path in ("/SpringSale", "/springsale", "/SPRINGSALE"):
        assert await destination_of(site, path) == "https://example.com/sale"
    assert (await owner.link("springsale"))["slug"] == "SpringSale"


async def test_a_trailing_slash_punctuation_or_query_still_reaches_the_alias(site, owner):
    await owner.create("https://example.com/menu", slug="menu")

    for path in ("/menu/", "/menu.", "/menu)", "/menu?fbclid=abc", "/Menu).", "/menu%E3%80%82"):
        assert await destination_of(site, path) == "https://example.com/menu", path
    assert await destination_of(site, "/menus") is None


async def test_a_generated_code_is_case_sensitive_but_survives_punctuation(launch):
    site = await launch(codes="counter")
    owner = await site.add_user()
    slugs = [(await owner.create(f"https://example.com/{n}"))["slug"] for n in range(1, 11)]

    assert slugs[-1] == "a"
    assert await destination_of(site, "/a.") == "https://example.com/10"
    assert await destination_of(site, "/A") is None
    assert refusal(await owner.try_create(slug="A")) == ("slug", "TAKEN")


async def test_aliases_may_have_inner_slashes_any_script_and_emoji(site, owner):
    spellings = {"docs/start": "/docs/start", "Привет": "/привет", "café": "/cafe\u0301", "❤️": "/❤"}
    for number, (slug, path) in enumerate(spellings.items()):
        link = await owner.create(f"https://example.com/{number}", slug=slug)
        assert await destination_of(site, link["shortUrl"]) == link["destination"]
        assert await destination_of(site, path) == link["destination"]


async def test_the_first_segment_of_every_route_is_reserved(owner):
    for slug in (
        "admin",
        "GraphQL",
        "Admin/x",
        "shorten",
        "-/stats",
        "robots.txt",
        "favicon.ico",
        ".well-known/a",
    ):
        assert refusal(await owner.try_create(slug=slug)) == ("slug", "RESERVED"), slug
    assert (await owner.create(slug="administration"))["slug"] == "administration"


async def test_two_aliases_that_differ_by_case_are_each_reached_by_their_exact_spelling(site, owner):
    await owner.create("https://example.com/lower", slug="faq")
    upper = await owner.create("https://example.com/upper", slug="other")
    assert refusal(await owner.try_update(upper, slug="FAQ")) == ("slug", "TAKEN")
    await Alias.create(key="1:faq", slug="FAQ", custom=True, link_id=upper["id"])  # as an import may
    await owner.update(upper, title="Outdates the cache")

    assert await destination_of(site, "/faq") == "https://example.com/lower"
    assert await destination_of(site, "/FAQ") == "https://example.com/upper"


async def test_no_alias_takes_a_path_that_reaches_another_workspaces_link(site, owner):
    stranger = await site.add_user("other@example.com")
    await owner.create("https://example.com/menu", slug="menu")
    own = await stranger.create(slug="mine")

    for slug in ("menu", "MENU", "menu.", "Menu.."):
        assert refusal(await stranger.try_create(slug=slug)) == ("slug", "TAKEN"), slug
        assert refusal(await stranger.try_update(own, slug=slug)) == ("slug", "TAKEN"), slug
    await owner.create("https://example.com/dot", slug="menu.")
    assert await destination_of(site, "/menu./") == "https://example.com/dot"


async def test_a_deleted_alias_can_be_used_again_by_its_own_workspace_alone(site, owner):
    stranger = await site.add_user("other@example.com")
    await owner.delete(await owner.create(slug="poster"))

    assert (await site.visit("/poster")).status_code == 410
    assert refusal(await stranger.try_create(slug="poster")) == ("slug", "TAKEN")
    await owner.create("https://example.com/again", slug="Poster")
    assert await destination_of(site, "/poster") == "https://example.com/again"
