"""Checking rollups and links' counts against the raw clicks, and mending them, while more arrive."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date

from waypost.clicks import raw
from waypost.clicks.rollups import add, change_rollups, negated, read_day, tally_rows
from waypost.core.days import date_of
from waypost.core.errors import ErrorCode, Refusal
from waypost.db import sql

_DAYS = """
    SELECT workspace_id, day FROM clicks WHERE day >= $1
    UNION SELECT workspace_id, day FROM click_rollups WHERE day >= $1
    ORDER BY 1, 2
"""
# One statement sees one moment, so what it finds missing can be added later, whatever arrived meanwhile.
_MISSING_FROM_COUNTS = """
    SELECT link_id, CAST(sum(clicks) AS BIGINT), CAST(sum(bot_clicks) AS BIGINT) FROM (
        SELECT link_id, clicks, bot_clicks, 0 AS is_count FROM click_rollups
        UNION ALL SELECT link_id, clicks, bot_clicks, 0 FROM imported_totals
        UNION ALL SELECT link_id, -clicks, -bot_clicks, 1 FROM link_counts
    ) AS parts
    GROUP BY link_id HAVING max(is_count) = 1 AND (sum(clicks) <> 0 OR sum(bot_clicks) <> 0)
"""


@dataclass(frozen=True)
class DayChecked:
    workspace_id: int
    day: date
    wrong_rollups: int


async def audit_days(*, mend: bool) -> AsyncIterator[DayChecked]:
    """Each day that raw clicks cover. Older rollups are all that is left of theirs, and are not touched."""
    first_day = (await raw.read_state()).first_raw_day
    for workspace_id, day in await sql.fetch(_DAYS, first_day, pool="reports"):
        yield DayChecked(workspace_id, date_of(day), await _audit_day(workspace_id, day, mend))


async def audit_counts(*, mend: bool) -> int:
    """How many links' counts differ from their rollups and imported total together."""
    revision = (await raw.read_state()).revision
    missing = await sql.fetch(_MISSING_FROM_COUNTS, pool="reports")
    if mend and missing:
        async with sql.transaction():
            _require_unrevised(revision, (await raw.take_turn(revising=True)).revision - 1)
            query = (
                "UPDATE link_counts SET clicks = clicks + $2, bot_clicks = bot_clicks + $3 WHERE link_id = $1"
            )
            await sql.run_many(query, [tuple(row) for row in missing])
    return len(missing)


async def _audit_day(workspace_id: int, day: int, mend: bool) -> int:
    async with sql.transaction():
        state = await raw.take_turn()
        stored = await read_day(workspace_id, day)
    if day < state.first_raw_day:
        return 0
    missing = negated({(workspace_id, day, link_id): tally for link_id, tally in stored.items()})
    async for rows in raw.pages_of_day(workspace_id, day, f"+id <= {state.last_click_id}"):
        for place, tally in tally_rows(rows).items():
            add(missing.setdefault(place, {}), tally)
    missing = {place: tally for place, tally in missing.items() if tally}
    if missing:
        async with sql.transaction():
            _require_unrevised(state.revision, (await raw.take_turn(revising=mend)).revision - mend)
            if mend:
                await change_rollups(missing)
    return len(missing)


def _require_unrevised(before: int, now: int) -> None:
    if now != before:
        message = "A change of time zone, a purge or another rebuild is at work. Try again when it is done."
        raise Refusal(ErrorCode.UNAVAILABLE, message)
