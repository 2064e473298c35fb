"""What a click's address and headers say, as one text for each dimension."""

from collections.abc import Sequence
from functools import cache, lru_cache
from urllib.parse import unquote_to_bytes

from waypost.clicks.places import Place, Places
from waypost.core.agents import describe
from waypost.core.bots import bot_name, bot_reason
from waypost.core.dimensions import QR, UNKNOWN
from waypost.core.languages import preferred_language
from waypost.core.sources import source_of
from waypost.core.text import CONTROL_CHARACTER
from waypost.core.visit import Click

MAX_VALUE_LENGTH = 200
_UTM = ("utm_source", "utm_medium", "utm_campaign")
_PERSON = ("", "")


def enrich(clicks: Sequence[Click], places: Places, countries: Sequence[str] = ()) -> list[tuple[str, ...]]:
    """Each click's values in the order of TEXTUAL, empty where unknown. `countries` overrule addresses."""
    # Most of these repeat within a batch, and none is kept beyond it.
    locate, source, marks = cache(places.locate), cache(source_of), cache(_marks)
    described = []
    for number, click in enumerate(clicks):
        visit = click.visit
        place, agent, reason = locate(visit.address), describe(visit.user_agent), bot_reason(visit)
        if countries and countries[number] and countries[number] != place.country:
            place = Place(countries[number])
        described.append(
            (
                *_qualified(place),
                *agent,
                preferred_language(visit.language),
                source(visit.referrer),
                *marks(click.campaign, visit.query),
                click.route,
                *((bot_name(visit.user_agent) or agent.browser, reason.value) if reason else _PERSON),
            )
        )
    return described


def storable(value: str) -> str:
    """Both databases accept it, whatever was sent."""
    clean = CONTROL_CHARACTER.sub("", value)[:MAX_VALUE_LENGTH].strip()
    return "" if clean == UNKNOWN else clean


def utm_values(query: str) -> tuple[str, ...]:
    """Source, medium and campaign, in lower case so that `Email` and `email` are one row."""
    if "utm_" not in query:
        return ("", "", "")
    pairs = dict(pair.partition("=")[::2] for pair in reversed(query.split("&")))
    return tuple(_decoded(pairs.get(name, "")) for name in _UTM)


def _decoded(text: str) -> str:
    if not text.isascii() or "%" in text:
        text = unquote_to_bytes(text.replace("+", " ").encode("latin-1", "replace")).decode(errors="replace")
        return text.lower()
    return text.replace("+", " ").lower()


def _marks(campaign: str, query: str) -> tuple[str, ...]:
    utm = (own or sent for own, sent in zip(utm_values(campaign), utm_values(query), strict=True))
    scanned = QR in query and any(pair.partition("=")[0] == QR for pair in query.split("&"))
    return (*utm, QR if scanned else "")


@lru_cache(4096)
def _qualified(place: Place) -> tuple[str, str, str]:
    """There is more than one London, and more than one Springfield in a country."""
    country, region, city = place
    return (
        country,
        region and f"{region}, {country}",
        city and ", ".join(filter(None, (city, region, country))),
    )
