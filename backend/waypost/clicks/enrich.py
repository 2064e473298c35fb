"""What a click's address and headers say, as one text for each dimension."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from operator import attrgetter, itemgetter
from typing import Any
from urllib.parse import unquote_to_bytes

from waypost.clicks.places import Place, Places
from waypost.core.agents import describe
from waypost.core.bots import bot_name, bot_reason
from waypost.core.dimensions import QR, UNKNOWN
from waypost.core.languages import preferred_language
from waypost.core.sources import source_of
from waypost.core.text import CONTROL_CHARACTER
from waypost.core.visit import Click, Visit

MAX_VALUE_LENGTH = 200
_UTM = ("utm_source", "utm_medium", "utm_campaign")


def enrich(clicks: Sequence[Click], places: Places, countries: Mapping[int, str]) -> list[list[str]]:
    """A column of values for each of TEXTUAL, empty where unknown.

    It goes column by column, so that a header that repeats costs one look-up and no Python code.
    `countries`, by the `id()` of a click, overrule its address.
    """
    visits = list(map(attrgetter("visit"), clicks))

    def each(name: str, among: Sequence[object] = visits) -> Iterator[Any]:
        return map(attrgetter(name), among)

    located: Iterable[Place] = map(cache(places.locate), each("address"))
    if countries:
        located = map(_in_country, located, map(countries.get, map(id, clicks)))
    agents = _columns(map(cache(_agent), each("user_agent"), each("head"), each("prefetch")))
    return [
        *_columns(map(_qualified, located)),
        *agents[:3],
        list(map(preferred_language, each("language"))),
        list(map(cache(source_of), each("referrer"))),
        *_columns(map(cache(_marks), each("campaign", clicks), each("query"))),
        list(each("route", clicks)),
        *agents[3:],
    ]


def storable(value: str) -> str:
    """Both databases accept it, whatever was sent."""
    clean = CONTROL_CHARACTER.sub("", value)[:MAX_VALUE_LENGTH].strip()
    return "" if clean == UNKNOWN else clean


def utm_values(query: str) -> tuple[str, ...]:
    """Source, medium and campaign, in lower case so that `Email` and `email` are one row."""
    if "utm_" not in query:
        return ("", "", "")
    pairs = dict(pair.partition("=")[::2] for pair in reversed(query.split("&")))
    sent = (pairs.get(name, "").replace("+", " ").encode("latin-1", "replace") for name in _UTM)
    return tuple(unquote_to_bytes(value).decode(errors="replace").lower() for value in sent)


def _columns(rows: Iterable[tuple[str, ...]]) -> list[list[str]]:
    listed = list(rows)
    return [list(map(itemgetter(place), listed)) for place in range(len(listed[0]))]


def _agent(user_agent: str, head: bool, prefetch: bool) -> tuple[str, ...]:
    agent = describe(user_agent)
    reason = bot_reason(Visit(user_agent=user_agent, head=head, prefetch=prefetch))
    return (*agent, bot_name(user_agent) or agent.browser, reason.value) if reason else (*agent, "", "")


def _marks(campaign: str, query: str) -> tuple[str, ...]:
    utm = (own or sent for own, sent in zip(utm_values(campaign), utm_values(query), strict=True))
    scanned = QR in query and any(pair.partition("=")[0] == QR for pair in query.split("&"))
    return (*utm, QR if scanned else "")


def _in_country(place: Place, country: str | None) -> Place:
    return Place(country) if country and country != place.country else place


@lru_cache(4096)
def _qualified(place: Place) -> tuple[str, str, str]:
    """There is more than one London, and more than one Springfield in a country."""
    country, region, city = place
    return (
        country,
        region and f"{region}, {country}",
        city and ", ".join(filter(None, (city, region, country))),
    )
