"""Recording a batch of clicks: the only way that they enter raw rows, rollups and links' counts."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import chain, repeat
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from waypost.clicks import raw
from waypost.clicks.enrich import enrich, storable, utm_values
from waypost.clicks.places import Places
from waypost.clicks.recut import schedule_recut, time_zones
from waypost.clicks.rollups import VISITORS, Tallies, change_rollups, hour_key, tally_keys, tally_rows
from waypost.clicks.values import Value, admit_values
from waypost.clicks.visitors import Salt, hash_visitors, note_visitors, salt_for
from waypost.core.days import DAY, day_and_hour
from waypost.core.dimensions import CODES, Dimension
from waypost.core.instants import now_micros
from waypost.core.sources import SOURCES
from waypost.core.visit import Click
from waypost.db import sql
from waypost.services import Services

T = TypeVar("T")

_EARLIEST = 3 * 365 * DAY
_TRUSTED_SOURCES = {(CODES[Dimension.REFERRER], source) for source in SOURCES}
_UTM_CODES = [CODES[each] for each in (Dimension.UTM_SOURCE, Dimension.UTM_MEDIUM, Dimension.UTM_CAMPAIGN)]
_ADD_COUNTS = """
    UPDATE link_counts
    SET clicks = clicks + $2, bot_clicks = bot_clicks + $3,
        last_click_at = CASE WHEN last_click_at < $4 THEN $4 ELSE last_click_at END
    WHERE link_id = $1
"""


@dataclass
class _Sheet:
    """A batch's clicks of one workspace and day, oldest first."""

    workspace_id: int
    day: int
    clicks: list[Click] = field(default_factory=list)
    hours: list[int] = field(default_factory=list)
    countries: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Prepared:
    zones: dict[int, str]
    # Each sheet's salt, its people's hashes in order, and its rows as far as `is_first`, which is 0.
    sheets: list[tuple[Salt, list[int], list[raw.Row]]]
    tallies: Tallies
    # Link, clicks, bot clicks and time of the last click.
    counts: list[tuple[int, int, int, int]]


class Recorder:
    def __init__(self, services: Services) -> None:
        self._places = services.part(Places)

    async def prepare(
        self, clicks: Sequence[Click], background: Executor | None, *, imported_from: Sequence[str] = ()
    ) -> Prepared:
        """The slow work, done before the transaction and on the `background` thread.

        Imported clicks come with `imported_from`: each one's country code, or "" to go by its address.
        """

        async def aside(work: Callable[..., T], *arguments: Any) -> T:
            return await asyncio.get_running_loop().run_in_executor(background, work, *arguments)

        zones = await time_zones({click.workspace_id for click in clicks})
        sheets = []
        for sheet in await aside(_sort_into_sheets, clicks, imported_from, zones):
            workspace_id, day = sheet.workspace_id, sheet.day
            salt = await salt_for(workspace_id, zones[workspace_id], day)
            columns, seen, trusted = await aside(self._describe, sheet)
            keys = await admit_values(workspace_id, day, seen, trusted)
            sheets.append((salt, *await aside(_make_rows, sheet, columns, keys, salt, bool(imported_from))))
        rows = list(chain.from_iterable(rows for _, _, rows in sheets))
        return Prepared(zones, sheets, await aside(tally_rows, rows), await aside(_count_by_link, rows))

    async def write(self, prepared: Prepared) -> None:
        """Runs in the caller's transaction. It changes nothing in memory, so it may be tried again."""
        count = sum(len(rows) for _, _, rows in prepared.sheets)
        if not count:
            return
        last_id = (await raw.take_turn(count)).last_click_id
        click_id = last_id - count
        finished: list[raw.Row] = []
        visitors: defaultdict[Any, list[int]] = defaultdict(list)
        for salt, hashes, rows in prepared.sheets:
            unseen = await note_visitors(salt, hashes)
            for row in rows:
                click_id += 1
                if is_first := row[raw.VISITOR] in unseen:
                    unseen.remove(row[raw.VISITOR])
                    visitors[row[: raw.LINK + 1]].append(hour_key(row[raw.HOUR], VISITORS))
                finished.append((*row[: raw.IS_FIRST], int(is_first), click_id))
        await sql.insert("clicks", raw.COLUMNS, finished)
        await change_rollups(prepared.tallies, tally_keys(visitors))
        await sql.run_many(_ADD_COUNTS, prepared.counts)
        for workspace_id, zone in (await time_zones(prepared.zones)).items():
            if zone != prepared.zones[workspace_id]:  # it changed while the batch was being prepared
                await schedule_recut(workspace_id, last_id - count, last_id)

    async def committed(self, prepared: Prepared) -> None:
        """Nothing is announced: live feeds and webhooks follow the click ids in the database."""

    def _describe(self, sheet: _Sheet) -> tuple[list[tuple[str, ...]], list[list[str]], set[Value]]:
        columns = list(zip(*enrich(sheet.clicks, self._places, sheet.countries), strict=True))
        seen = [[text for text, _ in Counter(column).most_common()] for column in columns]
        campaigns = {click.campaign for click in sheet.clicks}
        own = {
            pair
            for each in campaigns
            for pair in zip(_UTM_CODES, map(storable, utm_values(each)), strict=True)
        }
        return columns, seen, _TRUSTED_SOURCES | own


def _sort_into_sheets(
    clicks: Sequence[Click], countries: Sequence[str], zones: dict[int, str]
) -> list[_Sheet]:
    now = now_micros()
    sheets: dict[tuple[int, int], _Sheet] = {}
    times = list(map(attrgetter("at"), clicks))
    for number in sorted(range(len(clicks)), key=times.__getitem__):
        click = clicks[number]
        if click.workspace_id not in zones or not 0 < click.link_id < 2**63:
            continue
        if not _EARLIEST < click.at < now + DAY:  # the clock was wrong, but the click was real
            click = replace(click, at=now)
        day, hour = day_and_hour(zones[click.workspace_id], click.at)
        place = click.workspace_id, day
        sheet = sheets.get(place) or sheets.setdefault(place, _Sheet(*place))
        sheet.clicks.append(click)
        sheet.hours.append(hour)
        if countries:
            sheet.countries.append(countries[number])
    return list(sheets.values())


def _make_rows(
    sheet: _Sheet, columns: list[tuple[str, ...]], keys: list[dict[str, int]], salt: Salt, imported: bool
) -> tuple[list[int], list[raw.Row]]:
    bots = [1 if reason else 0 for reason in columns[-1]]
    hashes = [0 if bot else each for bot, each in zip(bots, hash_visitors(sheet.clicks, salt), strict=True)]
    rows = zip(
        *(repeat(sheet.workspace_id), repeat(sheet.day), map(attrgetter("link_id"), sheet.clicks)),
        *(sheet.hours, bots, map(attrgetter("at"), sheet.clicks), hashes, repeat(int(imported))),
        *(map(key_of.get, column) for key_of, column in zip(keys, columns, strict=True)),
        repeat(0),
        strict=False,
    )
    return sorted(set(hashes) - {0}), list(rows)


def _count_by_link(rows: list[raw.Row]) -> list[tuple[int, int, int, int]]:
    people = Counter([row[raw.LINK] for row in rows if not row[raw.IS_BOT]])
    bots = Counter([row[raw.LINK] for row in rows if row[raw.IS_BOT]])
    last = {row[raw.LINK]: row[raw.AT] for row in rows if not row[raw.IS_BOT]}  # rows are oldest first
    return [
        (link, people.get(link, 0), bots.get(link, 0), last.get(link, 0)) for link in sorted({*people, *bots})
    ]
