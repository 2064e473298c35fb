import asyncio
import re

import pytest

from tests.support.site import refusal


async def test_a_new_link_gets_a_random_code_and_redirects(site, owner):
    link = await owner.create("  example.com/page ", title=" A   page ")

    assert re.fullmatch("[0-9a-zA-Z]{7}", link["slug"])
    assert link["shortUrl"] == f"{site.url}/{link['slug']}"
    assert (link["destination"], link["title"], link["status"]) == (
        "https://example.com/page",
        "A page",
        "ACTIVE",
    )
    answer = await site.visit(link["shortUrl"])
    assert (answer.status_code, answer.headers["location"]) == (302, "https://example.com/page")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"destination": "javascript:alert(1)"}, ("destination", "INVALID")),
        ({"destination": "https://example.com/" + "a" * 8000}, ("destination", "TOO_LONG")),
        ({"title": "nul\0"}, ("title", "INVALID")),
        ({"expiresAt": "2040-01-01T00:00:00"}, ("expiresAt", "INVALID")),
        ({"startsAt": "2040-01-02T00:00:00Z", "expiresAt": "2040-01-01T00:00:00Z"}, ("expiresAt", "INVALID")),
    ],
)
async def test_a_bad_field_is_named_and_nothing_is_stored(owner, fields, expected):
    assert refusal(await owner.try_create(**fields)) == expected
    assert await owner.graphql("{ links { nodes { id } } }") == {"nodes": []}


async def test_a_link_to_ourselves_is_refused_even_where_private_hosts_are_allowed(launch):
    site = await launch(allow_private_destinations=True)
    owner = await site.add_user()

    payload = await owner.try_create(f"http://localhost:{site.port}/abc")

    assert "loop" in payload["userErrors"][0]["message"]
    assert (await owner.create("http://wiki/start"))["destination"] == "http://wiki/start"


@pytest.mark.parametrize("codes", ["random", "counter", "hash"])
async def test_concurrent_creates_on_two_nodes_each_get_a_code_of_their_own(launch, codes):
    one, two = await launch(codes=codes), await launch(codes=codes)
    owner = await one.add_user()
    await owner.create("https://example.com/custom", slug="A")

    links = await asyncio.gather(
        *(owner.on((one, two)[n % 2]).create(f"https://example.com/{n}") for n in range(70))
    )

    assert len({link["slug"] for link in links}) == 70
    await two.run(two.services.cache.log.catch_up())
    for link in links:
        assert (await two.visit(f"/{link['slug']}")).headers["location"] == link["destination"]
    assert (await one.visit("/a")).headers["location"] == "https://example.com/custom"


async def test_of_concurrent_claims_to_one_alias_exactly_one_wins(launch):
    one, two = await launch(), await launch()
    owner = await one.add_user()

    spellings = ["sale", "Sale", "SALE", "sAlE"] * 5
    payloads = await asyncio.gather(
        *(owner.on((one, two)[n % 2]).try_create(slug=slug) for n, slug in enumerate(spellings))
    )

    assert sum(payload["link"] is not None for payload in payloads) == 1
    assert {refusal(payload) for payload in payloads if not payload["link"]} == {("slug", "TAKEN")}


async def test_counter_codes_are_the_shortest_and_step_around_aliases(launch):
    owner = await (await launch(codes="counter")).add_user()
    await owner.create(slug="2")

    assert [(await owner.create())["slug"] for _ in range(3)] == ["1", "3", "4"]


async def test_hash_codes_give_the_same_link_for_the_same_url_within_a_workspace(launch):
    site = await launch(codes="hash")
    owner, stranger = await site.add_user(), await site.add_user("other@example.com")

    links = await asyncio.gather(*(owner.create("example.com/a") for _ in range(10)))

    assert len({link["id"] for link in links}) == 1
    assert (await stranger.create("example.com/a"))["slug"] != links[0]["slug"]
    assert (await owner.create("example.com/a", expiresAt="2040-01-01T00:00:00Z"))["id"] != links[0]["id"]


async def test_a_hash_code_is_not_reused_once_its_link_has_changed(launch):
    owner = await (await launch(codes="hash")).add_user()
    seen = set()

    for change in (
        {"paused": True},
        {"destination": "example.com/b"},
        {"expiresAt": "2040-01-01T00:00:00Z"},
        None,
    ):
        link = await owner.create("example.com/a")
        assert link["slug"] not in seen
        assert (await owner.create("example.com/a"))["id"] == link["id"]
        seen.add(link["slug"])
        await (owner.update(link, **change) if change else owner.delete(link))

    assert (await owner.create("example.com/a"))["slug"] not in seen
