"""Deleting raw clicks once they are old."""

from waypost.clicks import raw
from waypost.clicks.rollups import in_country
from waypost.core.days import DAY
from waypost.db import sql

_AT_ONCE = 2000
_WORKSPACES_AT_ONCE = 20

_OLDEST_DAYS = f"""
    SELECT id, day FROM (
        SELECT id, (SELECT min(day) FROM clicks WHERE workspace_id = workspaces.id) AS day FROM workspaces
    ) AS oldest WHERE day < $1 LIMIT {_WORKSPACES_AT_ONCE}
"""


async def purge_some(now: int, raw_click_days: int) -> bool:
    """A small batch from each of a few workspaces. True if there were any to delete."""
    first_day = (await raw.read_state()).first_raw_day
    if first_day < now // DAY - raw_click_days:
        # Reports stop reading a day's raw rows before the first of them goes.
        first_day = now // DAY - raw_click_days
        query = "UPDATE click_state SET first_raw_day = $1, revision = revision + 1 WHERE first_raw_day < $1"
        await sql.fetch(query, first_day)
    oldest = await sql.fetch(_OLDEST_DAYS, first_day)
    for workspace_id, day in oldest:
        on_day = raw.on_days(workspace_id, [day])
        async with sql.transaction():
            await raw.take_turn()
            await sql.fetch(f"DELETE FROM click_rollups WHERE {on_day} AND link_id <= {in_country(None)}")
            some = f"SELECT id FROM clicks WHERE {on_day} ORDER BY is_bot, link_id LIMIT {_AT_ONCE}"
            await sql.fetch(f"DELETE FROM clicks WHERE id IN ({some})")
    return bool(oldest)
