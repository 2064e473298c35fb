PAGE = """query($first: Int, $after: String, $search: String) {
  links(first: $first, after: $after, search: $search) { nodes { slug } pageInfo { hasNextPage endCursor } }
}"""


def slugs(page):
    return [node["slug"] for node in page["nodes"]]


async def test_paging_neither_skips_nor_repeats_while_links_come_and_go(owner):
    links = [await owner.create(slug=f"n{number}") for number in range(5)]

    first = await owner.graphql(PAGE, first=2)
    await owner.create(slug="newer")
    await owner.delete(links[3])
    rest = await owner.graphql(PAGE, first=3, after=first["pageInfo"]["endCursor"])

    assert (slugs(first), first["pageInfo"]["hasNextPage"]) == (["n4", "n3"], True)
    assert (slugs(rest), rest["pageInfo"]["hasNextPage"]) == (["n2", "n1", "n0"], False)


async def test_search_looks_at_alias_title_and_destination(owner):
    await owner.create("https://example.com/shoes", slug="one")
    await owner.create(slug="two", title="Red Shoes")
    await owner.create(slug="shoes-three")
    await owner.create(slug="four")

    assert slugs(await owner.graphql(PAGE, search="SHOES")) == ["shoes-three", "two", "one"]
    assert slugs(await owner.graphql(PAGE, search="shoes red")) == ["two"]


async def test_a_bad_page_size_or_cursor_is_explained(owner):
    assert "between 0 and 500" in (await owner.error(PAGE, first=501))["message"]
    assert "endCursor" in (await owner.error(PAGE, after="nonsense"))["message"]


async def test_a_slug_that_no_link_could_have_finds_nothing(owner):
    for slug in ("", "a" * 5000, "nul\0"):
        assert await owner.link(slug) is None
