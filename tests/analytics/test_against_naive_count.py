"""Every report equals a naive count over the same clicks, which shares no code with the engine."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.reports import TOTALS, click_on, moment, purge, record, report, set_zone
from tests.support.site import CHROME
from waypost.analytics import by_link, counts, selection
from waypost.clicks import raw, recut
from waypost.clicks.audit import audit_counts, audit_days
from waypost.core.dimensions import Dimension

UNKNOWN = "(unknown)"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Mobile/15E148 Safari/604.1"
)
# Each part of a visit, with what it must be reported as.
PARTS = [
    [
        *(({"address": f"8.8.8.{n}"}, {"COUNTRY": "US"}) for n in range(3)),
        ({"address": "::ffff:133.11.0.1"}, {"COUNTRY": "JP"}),
        ({"address": "10.0.0.1"}, {}),
    ],
    [
        *[({"user_agent": CHROME}, {"DEVICE": "Desktop", "OS": "Windows", "BROWSER": "Chrome"})] * 4,
        *[({"user_agent": IPHONE}, {"DEVICE": "Mobile", "OS": "iOS", "BROWSER": "Safari"})] * 3,
        ({"user_agent": "curl/8.5.0"}, {"BROWSER": "curl", "BOT": "curl", "BOT_REASON": "Not a browser"}),
        ({"user_agent": ""}, {"BOT_REASON": "No user agent"}),
    ],
    [
        ({"language": "de-CH,en;q=0.5"}, {"LANGUAGE": "de"}),
        ({"language": "ja"}, {"LANGUAGE": "ja"}),
        ({}, {}),
    ],
    [
        ({"referrer": "https://t.co/abc"}, {"REFERRER": "X"}),
        ({"referrer": "https://www.blog.example/post"}, {"REFERRER": "blog.example"}),
        ({}, {}),
    ],
    [
        ({"query": "qr"}, {"CHANNEL": "qr"}),
        ({"query": "utm_source=A&utm_medium=b"}, {"UTM_SOURCE": "a", "UTM_MEDIUM": "b"}),
        (
            {"query": "utm_source=a&qr=1", "campaign": "utm_source=own&utm_campaign=c"},
            {"UTM_SOURCE": "own", "UTM_CAMPAIGN": "c", "CHANNEL": "qr"},
        ),
        ({}, {}),
    ],
    [({"route": "A"}, {"ROUTE": "A"}), ({"route": "B"}, {"ROUTE": "B"}), ({}, {})],
]
DIMENSIONS = [dimension.name for dimension in Dimension]
PANELS = " ".join(
    [
        f"{TOTALS} incompleteBefore weekdayHours previous {{ {TOTALS} }}",
        *(
            f"{each}: series(interval: {each}) {{ start {TOTALS} }}"
            for each in ("HOUR", "DAY", "WEEK", "MONTH")
        ),
        *(f"{each}: breakdown(dimension: {each}, first: 100) {{ value clicks }}" for each in DIMENSIONS),
        "top: breakdown(dimension: LINK, first: 1) { value clicks }",
    ]
)
# Clocks change within these days in Los Angeles (9 March) and on Lord Howe (6 April).
FIRST_DAY, DAYS = date(2025, 3, 6), 35


def make_facts(rng, owner, links):
    facts = []
    for _ in range(1200):
        # Bunched, so that visitors return within a day.
        at = moment(f"{FIRST_DAY + timedelta(rng.choice([2, 3, 30, 31, rng.randrange(DAYS)]))}T00:00")
        at += rng.randrange(24 * 3600 * 10**6)
        link = links[min(int(rng.paretovariate(0.8)) - 1, len(links) - 1)]
        visit, fact = {}, {"LINK": link["id"], "CHANNEL": "link"}
        for sent, reported in map(rng.choice, PARTS):
            visit, fact = visit | sent, fact | reported
        who = (link["id"], visit["address"], visit["user_agent"])
        facts.append(fact | {"at": at, "who": who, "click": click_on(owner, link, at, **visit)})
    return sorted(facts, key=lambda fact: fact["at"])


def cut(facts, zone):
    for fact in facts:
        fact["local"] = datetime.fromtimestamp(fact["at"] // 10**6, ZoneInfo(zone))


def start_of(local, interval, first):
    if interval == "HOUR":
        return local.date(), local.hour, local.utcoffset()
    back = {"DAY": 0, "WEEK": local.weekday(), "MONTH": local.day - 1}[interval]
    return max(first, local.date() - timedelta(back))


def totals(facts, first_clicks):
    people = [fact for fact in facts if "BOT_REASON" not in fact]
    return {
        "clicks": len(people),
        "visitors": sum(id(fact) in first_clicks for fact in people),
        "qrScans": sum(fact["CHANNEL"] == "qr" for fact in people),
        "botClicks": len(facts) - len(people),
    }


def every_start(zone, first, last, interval):
    begin = datetime.combine(first - timedelta(1), datetime.min.time(), UTC)
    quarters = (begin + timedelta(minutes=15 * n) for n in range(96 * ((last - first).days + 3)))
    starts = {}
    for local in (quarter.astimezone(ZoneInfo(zone)) for quarter in quarters):
        if first <= local.date() <= last:
            starts.setdefault(start_of(local, interval, first), local.isoformat())
    return starts


async def compare(rng, owner, facts, links, zone, first_raw_day=None, ignore=()):
    first = FIRST_DAY + timedelta(rng.choice([-2, 2, 25, rng.randrange(DAYS)]))
    last = first + timedelta(rng.choice([0, 7, 7, 12, DAYS]))
    scope = rng.choice([{}, {}, {"link": rng.choice(links[:3])}, {"tag": "even"}])
    filters = {
        name: list({rng.choice(facts).get(name, UNKNOWN) for _ in range(rng.randint(1, 2))})
        for name in rng.choice([[], [], ["COUNTRY"], *(rng.sample(DIMENSIONS, count) for count in (1, 1, 2))])
    }
    got = await report(owner, PANELS, first, last, **scope, **filters)
    asked = (zone, first, last, scope, filters)

    in_scope = [scope["link"]] if "link" in scope else links[::2] if scope else links
    ids = {link["id"] for link in in_scope if link["id"] in filters.get("LINK", [link["id"]])}
    facts = [fact for fact in facts if fact["LINK"] in ids]
    gone = []
    if first_raw_day and filters.keys() - {"LINK"}:
        gone = [
            fact for fact in facts if first <= fact["local"].date() < min(first_raw_day, last + timedelta(1))
        ]
        facts = [fact for fact in facts if fact["local"].date() >= first_raw_day]
    assert got["incompleteBefore"] == (str(first_raw_day) if gone else None), asked

    about_bots = bool(filters.keys() & {"BOT", "BOT_REASON"})
    facts = [fact for fact in facts if all(fact.get(name, UNKNOWN) in filters[name] for name in filters)]
    facts = [fact for fact in facts if "BOT_REASON" in fact or not about_bots]
    first_clicks = set({(fact["who"], fact["local"].date()): id(fact) for fact in reversed(facts)}.values())

    def same_totals(figures, some):
        expected = {name: count for name, count in totals(some, first_clicks).items() if name not in ignore}
        assert {name: figures[name] for name in expected} == expected, asked

    earlier = first - (last - first) - timedelta(1)
    same_totals(got["previous"], [fact for fact in facts if earlier <= fact["local"].date() < first])
    facts = [fact for fact in facts if first <= fact["local"].date() <= last]
    same_totals(got, facts)
    for interval in "HOUR", "DAY", "WEEK", "MONTH":
        starts = every_start(zone, first, last, interval)
        assert [point["start"] for point in got[interval]] == list(starts.values()), asked
        within = {start: [] for start in starts}
        for fact in facts:
            within[start_of(fact["local"], interval, first)].append(fact)
        for point, some in zip(got[interval], within.values(), strict=True):
            same_totals(point, some)

    bots = [fact for fact in facts if "BOT_REASON" in fact]
    shown = bots if about_bots else [fact for fact in facts if "BOT_REASON" not in fact]
    week = Counter((fact["local"].weekday(), fact["local"].hour) for fact in shown)
    assert got["weekdayHours"] == [[week[day, hour] for hour in range(24)] for day in range(7)], asked
    for name in DIMENSIONS:
        expected = Counter(fact.get(name, UNKNOWN) for fact in (bots if name.startswith("BOT") else shown))
        assert {row["value"]: row["clicks"] for row in got[name]} == expected, (name, asked)
        assert [row["clicks"] for row in got[name]] == sorted(expected.values(), reverse=True), (name, asked)
    assert got["top"][:1] == got["LINK"][:1], asked
    assert sum(row["clicks"] for row in got["top"]) == len(shown), asked


async def wrong_sums():
    return sum([day.wrong_rollups async for day in audit_days(mend=False)]) + await audit_counts(mend=False)


@pytest.mark.parametrize(
    ("zone", "next_zone", "as_if_large"),
    [("America/Los_Angeles", "Asia/Kathmandu", False), ("Australia/Lord_Howe", "America/Los_Angeles", True)],
)
async def test_reports_equal_a_naive_count_through_a_purge_and_a_change_of_zone(
    site, owner, monkeypatch, zone, next_zone, as_if_large
):
    if as_if_large:
        monkeypatch.setattr(by_link, "FEW_CLICKS", 0)
        monkeypatch.setattr(counts, "CLICKS_A_STATEMENT", 100)
        monkeypatch.setattr(selection, "LARGE_TAG", 3)
        monkeypatch.setattr(raw, "PAGE", 100)
        monkeypatch.setattr(recut, "_ROWS_A_STEP", 300)
    rng = random.Random(zone)
    await set_zone(owner, zone)
    links = [await owner.create(tags=["even"] if number % 2 == 0 else []) for number in range(14)]
    stranger = await site.add_user("stranger@example.com")
    noise = click_on(stranger, await stranger.create(), moment("2025-03-09T12:00"))
    facts = make_facts(rng, owner, links)
    for start in range(0, len(facts), 170):
        batch = [noise, *(fact["click"] for fact in facts[start : start + 170])]
        await record(site, rng.sample(batch, len(batch)))
    cut(facts, zone)
    for _ in range(14):
        await compare(rng, owner, facts, links, zone)

    # Visitors stay as they were first told apart, since the salts of a day cannot be cut anew.
    await set_zone(owner, next_zone)
    cut(facts, next_zone)
    for _ in range(6):
        await compare(rng, owner, facts, links, next_zone, ignore={"visitors"})
    assert await wrong_sums() == 0
    await set_zone(owner, zone)
    cut(facts, zone)

    await purge(moment("2025-04-10T12:00"), 10)
    for _ in range(14):
        await compare(rng, owner, facts, links, zone, first_raw_day=date(2025, 3, 31))
    assert await wrong_sums() == 0
    listed = (await owner.graphql("{ links { nodes { id clicks } } }"))["nodes"]
    people = Counter(fact["LINK"] for fact in facts if "BOT_REASON" not in fact)
    assert {link["id"]: link["clicks"] for link in listed} == {
        link["id"]: people[link["id"]] for link in links
    }
