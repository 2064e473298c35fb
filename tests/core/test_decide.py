from datetime import datetime
from urllib.parse import unquote

import msgspec
import pytest
from ada_url import URL
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.site import CHROME
from waypost.core.bots import is_bot
from waypost.core.decide import Go, Show, Stop, decide
from waypost.core.explain import explain
from waypost.core.forwarding import utm_of, with_path, with_query, with_utm
from waypost.core.instants import to_micros
from waypost.core.records import Card, LinkRecord, LinkStatus
from waypost.core.routing import Hours, Parameter, Rule, Senses, Variant
from waypost.core.visit import Visit

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Mobile/15E148 Safari/604.1"
)
HOME, ELSEWHERE, FALLBACK = (
    "https://example.com/base/?a=1#top",
    "https://example.org/",
    "https://example.net/",
)
SENSES = Senses({"192.0.2.1": "DE", "192.0.2.2": "FR"}.get)
PERSON = Visit("192.0.2.1", CHROME)

instants = st.integers(1, 6)
sometimes = st.sampled_from([False, False, False, True])
rules = st.builds(
    Rule,
    name=st.uuids().map(str),
    destination=st.just(ELSEWHERE),
    countries=st.sampled_from([(), ("DE",)]),
    devices=st.sampled_from([(), ("Mobile",)]),
    starts_at=st.none() | instants,
)
links = st.builds(
    LinkRecord,
    id=st.integers(1, 99),
    workspace_id=st.just(1),
    destination=st.just(HOME),
    paused=sometimes,
    starts_at=st.none() | instants,
    expires_at=st.none() | instants,
    deleted_at=sometimes.map(lambda yes: yes or None),
    banned_at=sometimes.map(lambda yes: yes or None),
    password_hash=st.sampled_from([None, "hash"]),
    max_clicks=st.sampled_from([None, 1, 5]),
    used_up=sometimes,
    fallback_url=st.sampled_from([None, FALLBACK]),
    forward_query=st.booleans(),
    forward_path=st.booleans(),
    rules=st.lists(rules, max_size=3).map(tuple),
    variants=st.sampled_from([(), (Variant("A", HOME, 1), Variant("B", ELSEWHERE, 2))]),
    card=st.sampled_from([None, Card("Title")]),
)
latin = st.text(st.characters(max_codepoint=255), max_size=12)
visits = st.builds(
    Visit,
    address=st.sampled_from(["192.0.2.1", "192.0.2.2"]),
    user_agent=st.sampled_from([CHROME, IPHONE, "Twitterbot/1.0", "curl/8.0", ""]),
    referrer=latin,
    language=latin,
    query=latin,
    head=sometimes,
)
pieces = [
    "..",
    ".",
    "/",
    "\\",
    "%2e",
    "%2E",
    "%2f",
    "%5c",
    "%25",
    "252e",
    "@evil.example",
    "a",
    ";",
    "\t",
    "?",
    "#",
]
paths = st.lists(st.sampled_from(pieces), min_size=1, max_size=8).map("".join)


@given(links, visits, instants, st.booleans())
def test_nobody_gets_a_destination_that_is_closed_locked_or_limited_against_them(link, visit, now, unlocked):
    decision = decide(link, visit, now, SENSES, unlocked=unlocked)

    turned_off = link.paused or link.deleted_at or link.banned_at
    ended = link.used_up or now >= (link.expires_at or 99)
    if ended and link.fallback_url and not turned_off:
        assert decision == Go(FALLBACK, "Fallback")
    elif turned_off or ended or now < (link.starts_at or 0):
        assert isinstance(decision, Stop)
    elif link.password_hash:
        assert isinstance(decision, Go if unlocked else Show)
    elif link.max_clicks and (is_bot(visit) or (link.max_clicks == 1 and not unlocked)):
        assert isinstance(decision, Show)
    elif decision is Show.CARD:
        assert (link.card, visit.user_agent) == (Card("Title"), "Twitterbot/1.0")
    else:
        assert decision.spends_a_use == bool(link.max_clicks)
        assert decision.url.isascii()
        assert decision.url.isprintable()


@given(links, visits, instants)
def test_a_cached_record_and_the_route_tester_agree_with_the_decision(link, visit, now):
    link = replace(link, deleted_at=link.deleted_at and 1, banned_at=link.banned_at and 1)
    cached = msgspec.msgpack.decode(msgspec.msgpack.encode(link), type=LinkRecord)
    decision = decide(link, visit, now, SENSES)

    assert decide(cached, visit, now, SENSES) == decision
    said = explain(link, visit, now, SENSES)
    assert (said.outcome.name == "REDIRECT") == isinstance(decision, Go)
    if isinstance(decision, Go):
        assert (said.url, said.route or "") == (decision.url, decision.route)


@given(st.lists(rules, max_size=5), visits, instants)
def test_the_first_rule_whose_conditions_all_hold_wins(some, visit, now):
    def holds(rule):
        in_place = not rule.countries or visit.address == "192.0.2.1"
        return in_place and (not rule.devices or visit.user_agent == IPHONE) and now >= (rule.starts_at or 0)

    expected = next((rule.name for rule in some if holds(rule)), "")
    assert decide(LinkRecord(1, 1, HOME, rules=tuple(some)), visit, now, SENSES).route == expected


@pytest.mark.parametrize(
    ("condition", "matches", "misses"),
    [
        ({"systems": ("iOS",)}, {"user_agent": IPHONE}, {"user_agent": CHROME}),
        ({"languages": ("pt",)}, {"language": "en;q=0.5, pt-BR"}, {"language": "en, pt;q=0.9"}),
        ({"languages": ("pt-br",)}, {"language": "pt-BR"}, {"language": "pt-PT"}),
        ({"referrers": ("t.co",)}, {"referrer": "https://m.T.co/x"}, {"referrer": "https://not.co/t.co"}),
        ({"referrers": ("t.co",)}, {"referrer": "android-app://t.co"}, {"referrer": "http://["}),
        ({"parameters": (Parameter("x", "a b"),)}, {"query": "y&x=a+b"}, {"query": "x=a"}),
        ({"parameters": (Parameter("qr"),)}, {"query": "qr"}, {"query": "qrs=1"}),
    ],
)
def test_each_condition_tells_visitors_apart(condition, matches, misses):
    link = LinkRecord(1, 1, HOME, rules=(Rule("Rule", ELSEWHERE, **condition),))

    urls = [decide(link, replace(PERSON, **each), 1, SENSES).url for each in (matches, misses)]

    assert urls == [ELSEWHERE, HOME]


def test_a_weekly_window_follows_its_zone_past_midnight_and_through_a_clock_change():
    saturday_night = Hours("Europe/Paris", (5,), 22 * 60, 4 * 60)
    expected = {
        "2030-03-30T20:59Z": False,
        "2030-03-30T21:00Z": True,
        "2030-03-31T01:59Z": True,
        "2030-03-31T02:00Z": False,
        "2030-03-30T01:00Z": False,
    }

    assert {at: saturday_night.include(to_micros(datetime.fromisoformat(at))) for at in expected} == expected


def test_a_split_follows_its_weights_and_is_stable_for_a_visitor_but_not_between_links():
    variants = (Variant("A", HOME, 3), Variant("off", HOME, 0), Variant("B", ELSEWHERE, 1))
    crowd = [Visit(f"10.0.{number // 256}.{number % 256}", CHROME) for number in range(4000)]

    def routes(link_id, now):
        return [decide(LinkRecord(link_id, 1, HOME, variants=variants), v, now, SENSES).route for v in crowd]

    assert routes(1, 1) == routes(1, 2)
    assert set(routes(1, 1)) == {"A", "B"}
    assert routes(1, 1).count("B") == pytest.approx(1000, rel=0.1)
    assert list(zip(routes(1, 1), routes(2, 1), strict=True)).count(("B", "B")) == pytest.approx(250, rel=0.2)


def test_start_and_expiry_are_exact_to_the_microsecond():
    link = LinkRecord(1, 1, HOME, starts_at=10, expires_at=20)

    assert [decide(link, PERSON, now, SENSES) for now in (9, 10, 19, 20)] == [
        Stop(LinkStatus.SCHEDULED),
        Go(HOME),
        Go(HOME),
        Stop(LinkStatus.EXPIRED),
    ]


@given(paths, st.sampled_from([HOME, "https://example.com/base"]))
def test_a_forwarded_path_never_changes_the_host_or_climbs(path, destination):
    if url := with_path(destination, path):
        seen, own = URL(url), URL(destination)
        assert (seen.origin, seen.search, seen.hash) == (own.origin, own.search, own.hash)
        # Also for a server that decodes the path before it resolves it.
        decoded = unquote(seen.pathname).replace("?", "").replace("#", "")
        assert seen.pathname.startswith("/base/")
        assert URL(f"https://example.com{decoded}").pathname.startswith("/base/")


def test_forwarding_keeps_the_bytes_and_the_destinations_own_parameters_win():
    assert (
        with_query(HOME, "b=7p%2fD+x&%61=2&qr&c&b=2") == "https://example.com/base/?a=1&b=7p%2fD+x&c&b=2#top"
    )
    assert with_query("https://example.com/#test", "a=1") == "https://example.com/?a=1#test"
    assert with_query(HOME, "qr") == HOME
    assert with_query(ELSEWHERE, "a=\r\n#\xe9") == f"{ELSEWHERE}?a=%0D%0A%23%E9"
    assert with_path(HOME, "a%2fb/c..d/%C3%A9/") == "https://example.com/base/a%2fb/c..d/%C3%A9/?a=1#top"
    assert with_path("mailto:a@example.com", "x") is None


@given(st.text(min_size=1, max_size=10))
def test_utm_fields_touch_nothing_else_in_the_destination(value):
    url = "https://example.com/a%20b?k=7p%2fD+x&utm_medium=a+b&&z#top"

    edited = with_utm(url, {"source": value, "medium": "a b"})

    assert utm_of(edited)["source"] == value
    assert with_utm(edited, {"source": None}) == url
    assert with_utm(url, {"medium": "new"}) == url.replace("a+b", "new")
