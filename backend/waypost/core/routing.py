"""Rules and splits: which of a link's destinations a visitor gets."""

from collections.abc import Callable, Sequence
from datetime import datetime
from enum import Enum
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

from msgspec import Struct

from waypost.core.agents import Agent, describe
from waypost.core.instants import SECOND
from waypost.core.languages import preferred_tag
from waypost.core.visit import Visit

DAY_MINUTES = 24 * 60


class Senses(Struct, frozen=True, gc=False):
    """How to learn what a request does not say outright. Each is called only when a rule asks."""

    country: Callable[[str], str]
    agent: Callable[[str], Agent] = describe


class Condition(Enum):
    COUNTRY = "country"
    DEVICE = "device"
    OS = "operating system"
    LANGUAGE = "language"
    REFERRER = "referrer"
    QUERY = "query"
    TIME = "time"


_COUNTRY, _DEVICE, _OS, _LANGUAGE, _REFERRER, _QUERY, _TIME = Condition


class Parameter(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    # None accepts any value.
    value: str | None = None


class Hours(Struct, frozen=True, gc=False):
    """A weekly window. One that does not end after it starts runs past midnight, into the next day."""

    time_zone: str
    # Monday is 0.
    weekdays: tuple[int, ...]
    start_minute: int
    end_minute: int

    def include(self, now: int) -> bool:
        weekday, minute = _local_time(self.time_zone, now // (60 * SECOND))
        if self.start_minute < self.end_minute:
            return weekday in self.weekdays and self.start_minute <= minute < self.end_minute
        if minute >= self.start_minute:
            return weekday in self.weekdays
        return minute < self.end_minute and (weekday - 1) % 7 in self.weekdays


class Rule(Struct, frozen=True, omit_defaults=True, gc=False):
    """It applies when every condition that it sets holds. Of a list, any one value will do."""

    name: str
    destination: str
    countries: tuple[str, ...] = ()
    devices: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    referrers: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    starts_at: int | None = None
    ends_at: int | None = None
    hours: Hours | None = None

    def unmet(self, visit: Visit, now: int, senses: Senses) -> Condition | None:
        """A condition that the visit fails. The cheapest are tried first."""
        if (self.starts_at and now < self.starts_at) or (self.ends_at and now >= self.ends_at):
            return _TIME
        if self.hours and not self.hours.include(now):
            return _TIME
        if self.devices and senses.agent(visit.user_agent).device not in self.devices:
            return _DEVICE
        if self.systems and senses.agent(visit.user_agent).os not in self.systems:
            return _OS
        if self.languages and _language_ranges(visit.language).isdisjoint(self.languages):
            return _LANGUAGE
        if self.referrers and _referrer_domains(visit.referrer).isdisjoint(self.referrers):
            return _REFERRER
        if self.parameters and not (visit.query and _has_one_of(visit.query, self.parameters)):
            return _QUERY
        if self.countries and senses.country(visit.address) not in self.countries:
            return _COUNTRY
        return None


class Variant(Struct, frozen=True, gc=False):
    name: str
    destination: str
    weight: int


def variant_for(variants: Sequence[Variant], link_id: int, visit: Visit) -> Variant:
    """The same for one address and browser on every node, with no cookie, and unrelated between links."""
    who = f"{link_id} {visit.address} {visit.user_agent}".encode(errors="replace")
    share = int.from_bytes(blake2b(who, digest_size=4).digest())
    point = share * sum([variant.weight for variant in variants]) >> 32
    for variant in variants:
        point -= variant.weight
        if point < 0:
            break
    return variant


@lru_cache(256)
def _local_time(time_zone: str, minute: int) -> tuple[int, int]:
    local = datetime.fromtimestamp(minute * 60, ZoneInfo(time_zone))
    return local.weekday(), local.hour * 60 + local.minute


@lru_cache(1024)
def _language_ranges(header: str) -> frozenset[str]:
    """`pt-br` and `pt`, for a visitor whose first choice is Brazilian Portuguese."""
    parts = preferred_tag(header).split("-")
    return frozenset("-".join(parts[:length]) for length in range(1, len(parts) + 1))


@lru_cache(1024)
def _referrer_domains(referrer: str) -> frozenset[str]:
    """The referrer's host, and each domain that it is under."""
    try:
        labels = (urlsplit(referrer).hostname or "").rstrip(".").split(".")[-10:]
    except ValueError:
        return frozenset()
    return frozenset(".".join(labels[start:]) for start in range(len(labels)))


def _has_one_of(query: str, wanted: Sequence[Parameter]) -> bool:
    sent = parse_qsl(query, keep_blank_values=True)
    return any(name == want.name and want.value in (None, value) for want in wanted for name, value in sent)
