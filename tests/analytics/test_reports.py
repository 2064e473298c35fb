from tests.support.reports import analytics_input, breakdown, click_on, moment, record, report
from waypost.db import sql

ASK = "query($input: AnalyticsInput!) { analytics(input: $input) { %s } }"


async def test_a_long_breakdown_is_cut_with_the_rest_as_other_and_can_be_searched(site, owner):
    links = [await owner.create(slug="sale", title="100% Off"), await owner.create(slug="b")]
    referrers = [f"https://site{n}.example/" for n in range(1, 15) for _ in range(n)] + [""]
    at = moment("2025-06-01T12:00")
    await record(
        site, [click_on(owner, links[n % 5 == 0], at, referrer=each) for n, each in enumerate(referrers)]
    )
    await owner.delete(links[1])

    assert list((await breakdown(owner, "REFERRER", first_rows=2)).items()) == [
        ("site14.example", 14),
        ("site13.example", 13),
        ("(unknown)", 1),
        ("(other)", 78),
    ]
    found = await report(
        owner,
        """earliestDay hosts: breakdown(dimension: REFERRER, search: "E1", first: 3) { value }
        all: breakdown(dimension: LINK) { label link { shortUrl deleted } }
        some: breakdown(dimension: LINK, search: "% off") { label }
        none: breakdown(dimension: LINK, search: "s_le") { label }""",
    )
    assert found == {
        "earliestDay": "2025-06-01",
        "hosts": [{"value": f"site{n}.example"} for n in (14, 13, 12)],
        "all": [
            {"label": "100% Off", "link": {"shortUrl": f"{site.url}/sale", "deleted": False}},
            {"label": "b", "link": {"shortUrl": f"{site.url}/b", "deleted": True}},
        ],
        "some": [{"label": "100% Off"}],
        "none": [],
    }


async def test_an_unfiltered_report_needs_no_raw_rows(site, owner):
    link = await owner.create(tags=["Print"])
    await record(site, [click_on(owner, link, address="8.8.8.8")])
    await sql.fetch("DROP TABLE clicks")
    for scope in {}, {"link": link}, {"tag": "PRINT"}, {"LINK": [link["id"]]}:
        assert await breakdown(owner, "COUNTRY", **scope) == {"US": 1}
        assert await breakdown(owner, "LINK", **scope) == {link["id"]: 1}


async def test_bad_input_and_other_workspaces_are_refused_by_name(site, owner):
    stranger = await site.add_user("stranger@example.com")
    theirs = await stranger.create(tags=["theirs"])
    await record(site, [click_on(stranger, theirs)])
    assert await report(owner, "clicks earliestDay") == {"clicks": 0, "earliestDay": None}
    assert await breakdown(owner, "LINK", LINK=[theirs["id"], "0", "x"]) == {}

    for fields, asked, cause in [
        ("clicks", analytics_input(link=theirs), "no such link"),
        ("clicks", analytics_input(tag="theirs"), "no such tag"),
        ("clicks", analytics_input("2025-02-02", "2025-02-01"), "ends before it starts"),
        ("clicks", analytics_input("0001-01-01"), "between the years"),
        ("clicks", analytics_input(COUNTRY=[]), "COUNTRY has no values"),
        ("clicks", analytics_input(COUNTRY=["US"] * 501), "500 values"),
        ("series(interval: HOUR) { clicks }", analytics_input(), "longer interval"),
        ("breakdown(dimension: OS, first: 0) { clicks }", analytics_input(), "from 1 to 1,000"),
    ]:
        assert cause in (await owner.error(ASK % fields, input=asked))["message"]


async def test_the_widest_range_has_a_previous_period_too(site, owner):
    await record(site, [click_on(owner, await owner.create())])
    found = await report(owner, "clicks previous { from clicks }", "1970-01-01", "2999-12-31")
    assert found == {"clicks": 1, "previous": {"from": "0940-01-01", "clicks": 0}}
