"""Recording a batch of clicks: the only way that they enter raw rows, rollups and links' counts."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import chain, count
from operator import add, attrgetter, itemgetter
from typing import Any, TypeVar

from waypost.clicks import raw
from waypost.clicks.places import Places
from waypost.clicks.recut import schedule_recut, time_zones
from waypost.clicks.rollups import Tallies, change_rollups, negated, tally_rows, tally_visitors
from waypost.clicks.sheets import Rows, sort_into_sheets
from waypost.clicks.values import admit_values
from waypost.clicks.visitors import note_visitors, salt_for
from waypost.core.visit import Click
from waypost.db import sql
from waypost.db.click_sql import run_for_each
from waypost.services import Services

T = TypeVar("T")

_ADD_COUNTS = """
    UPDATE link_counts
    SET clicks = clicks + $2, bot_clicks = bot_clicks + $3,
        last_click_at = CASE WHEN last_click_at < $4 THEN $4 ELSE last_click_at END
    {each} WHERE link_id = $1
"""


@dataclass(frozen=True)
class Prepared:
    zones: dict[int, str]
    sheets: list[Rows]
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

        countries = dict(zip(map(id, clicks), imported_from, strict=False))
        zones = await time_zones(set(map(attrgetter("workspace_id"), clicks)))
        sheets = []
        for sheet in await aside(sort_into_sheets, clicks, zones):
            salt = await salt_for(sheet.workspace_id, zones[sheet.workspace_id], sheet.day)
            seen = await aside(sheet.describe, self._places, countries)
            keys = await admit_values(sheet.workspace_id, sheet.day, seen, sheet.trusted_values())
            sheets.append(await aside(sheet.rows, keys, salt, bool(imported_from)))
        rows = list(chain.from_iterable(sheet.rows for sheet in sheets))
        return Prepared(zones, sheets, await aside(tally_rows, rows), await aside(_count_by_link, rows))

    async def write(self, prepared: Prepared) -> None:
        """Runs in the caller's transaction. It changes nothing in memory, so it may be tried again."""
        total = sum(len(sheet.rows) for sheet in prepared.sheets)
        if not total:
            return
        last_id = (await raw.take_turn(total)).last_click_id
        rows: list[raw.Row] = []
        not_new: list[raw.Row] = []
        for sheet in prepared.sheets:
            start = len(rows)
            rows += sheet.rows
            for visitor in await note_visitors(sheet.salt, sheet.visitors):
                row = rows[start + sheet.firsts[visitor]] = sheet.as_returning(visitor)
                not_new.append(row)
        await sql.insert("clicks", raw.COLUMNS, list(map(add, rows, zip(count(last_id - total + 1)))))
        await change_rollups(prepared.tallies, negated(tally_visitors(not_new)))
        await run_for_each(_ADD_COUNTS, prepared.counts)
        for workspace_id, zone in (await time_zones(prepared.zones)).items():
            if zone != prepared.zones[workspace_id]:  # it changed while the batch was being prepared
                await schedule_recut(workspace_id, last_id - total, last_id)


def _count_by_link(rows: list[raw.Row]) -> list[tuple[int, int, int, int]]:
    by_people = [row for row in rows if not row[raw.IS_BOT]]
    every, people = (Counter(map(itemgetter(raw.LINK), some)) for some in (rows, by_people))
    last = dict(map(itemgetter(raw.LINK, raw.AT), by_people))  # a link's rows are oldest first
    return [(link, people[link], every[link] - people[link], last.get(link, 0)) for link in sorted(every)]
