import pytest

from waypost.clicks.segments import journal_folder, list_segments, read_segment


def journaled_addresses(site):
    segments = list_segments(journal_folder(site.services))
    return [click.visit.address for segment in segments for click in read_segment(segment, 0, 2**20).clicks]


async def test_forwarded_addresses_count_only_from_trusted_proxies(launch, tmp_path):
    trusting = await launch()
    wary = await launch(trusted_proxies="172.20.0.0/16", data_dir=trusting.settings.data_dir)
    await (await trusting.add_user()).create(slug="a")

    await trusting.visit("/a", x_forwarded_for="198.51.100.1, 203.0.113.7")
    await wary.visit("/a", x_forwarded_for="203.0.113.7")

    assert journaled_addresses(trusting) == ["203.0.113.7", "127.0.0.1"]


@pytest.mark.parametrize(
    ("base_url", "prefix"),
    [("https://example.com/s", "/s"), ("https://example.com/s/", "/s"), ("https://s.example.com/", "")],
)
async def test_every_route_works_under_the_base_url(launch, base_url, prefix):
    site = await launch(base_url=base_url)
    owner = await site.add_user()

    link = await owner.create("https://example.org/", slug="abc")

    assert link["shortUrl"] == f"{base_url.rstrip('/')}/abc"
    assert (await site.visit(f"{prefix}/abc")).headers["location"] == "https://example.org/"
    assert (await site.visit(f"{prefix}/")).headers["location"] == f"{prefix}/admin"
    query = "mutation { sessionDelete { __typename } }"
    cookie = (await site.http.post(f"{prefix}/graphql", json={"query": query})).headers["set-cookie"]
    assert f"Path={prefix}/graphql" in cookie
    assert "Secure" in cookie


async def test_changing_the_base_url_keeps_every_link(launch):
    before = await launch(base_url="https://old.example")
    owner = await before.add_user()
    await owner.create(slug="abc")

    after = await launch(base_url="https://new.example")

    assert (await owner.on(after).link("abc"))["shortUrl"] == "https://new.example/abc"
    assert (await after.visit("/abc", host="anything.example")).status_code == 302
