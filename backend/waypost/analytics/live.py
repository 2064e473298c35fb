"""Clicks as they happen. Readers follow the database, so they see every node's, with or without Redis."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from waypost.analytics.by_link import links_by_id
from waypost.analytics.query import Scope
from waypost.analytics.selection import on_scope
from waypost.clicks import raw
from waypost.clicks.feed import RecordedClick, cursor_for_now, readable
from waypost.clicks.recut import time_zones
from waypost.core.days import day_and_hour
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import SECOND, now_micros
from waypost.db import sql
from waypost.db.models.links import Link
from waypost.services import Services

MINUTE = 60 * SECOND
RECENT_MINUTES = 30
LOOK_SECONDS = 0.5
SAMPLE = 20
LATEST = 50
MAX_FEEDS = 20


class LiveClick(NamedTuple):
    click: RecordedClick
    link: Link | None


class Minute(NamedTuple):
    start: int
    clicks: int
    bot_clicks: int


class Arrivals(NamedTuple):
    clicks: int
    bot_clicks: int
    sample: list[LiveClick]


class Feeds:
    """Each open feed asks the database twice a second, so one user may hold only so many."""

    def __init__(self, services: Services) -> None:
        self._open: Counter[int] = Counter()

    @contextmanager
    def one_more(self, user_id: int) -> Iterator[None]:
        if self._open[user_id] >= MAX_FEEDS:
            raise Refusal(ErrorCode.RATE_LIMITED, f"You already have {MAX_FEEDS} live feeds open.")
        self._open[user_id] += 1
        try:
            yield
        finally:
            self._open -= Counter([user_id])


async def follow(scope: Scope) -> AsyncIterator[Arrivals]:
    """What came since the last look, which may be nothing. A slow reader costs only a cursor."""
    cursor, arrivals = await cursor_for_now(), Arrivals(0, 0, [])
    while True:
        yield arrivals
        await asyncio.sleep(LOOK_SECONDS)
        after, cursor, arrivals = cursor, await cursor_for_now(), Arrivals(0, 0, [])
        if cursor > after:
            span = raw.in_id_span(scope.workspace_id, after, cursor)
            where = f"{span} AND {_is_recent(scope, now_micros())}"
            query = f"SELECT count(*), sum(is_bot) FROM clicks WHERE {where}"
            [(count, bots)] = await sql.fetch(query, pool="reports")
            if count:
                arrivals = Arrivals(count - bots, bots, await _latest(scope, where, SAMPLE))


async def recent_minutes(scope: Scope, now: int) -> list[Minute]:
    """Oldest first, ending with the minute that is running."""
    where = await _recent(scope, now)
    query = f"SELECT at / {MINUTE}, count(*), sum(is_bot) FROM clicks WHERE {where} GROUP BY 1"
    found = {minute: (count - bots, bots) for minute, count, bots in await sql.fetch(query, pool="reports")}
    minutes = range(_window_start(now) // MINUTE, now // MINUTE + 1)
    return [Minute(minute * MINUTE, *found.get(minute, (0, 0))) for minute in minutes]


async def recent_clicks(scope: Scope, now: int) -> list[LiveClick]:
    return await _latest(scope, await _recent(scope, now), LATEST)


def _window_start(now: int) -> int:
    return (now // MINUTE - RECENT_MINUTES + 1) * MINUTE


def _is_recent(scope: Scope, now: int) -> str:
    return f"at >= {_window_start(now)} AND {on_scope(scope) or 'true'}"


async def _recent(scope: Scope, now: int) -> str:
    zone = (await time_zones([scope.workspace_id])).get(scope.workspace_id, "UTC")
    days = {day_and_hour(zone, at)[0] for at in (_window_start(now), now)}
    return f"{raw.on_days(scope.workspace_id, days)} AND {raw.PEOPLE_OR_BOTS} AND {_is_recent(scope, now)}"


async def _latest(scope: Scope, where: str, most: int) -> list[LiveClick]:
    query = f"{raw.SELECT} WHERE {where} ORDER BY at DESC, id DESC LIMIT {most}"
    clicks = await readable(await sql.fetch(query, pool="reports"))
    links = await links_by_id(scope.workspace_id, list({click.link_id for click in clicks}))
    return [LiveClick(click, links.get(click.link_id)) for click in clicks]
