"""The last few days' clicks for a page of links."""

from collections.abc import Sequence

from waypost.clicks.raw import among, on_days
from waypost.clicks.recut import time_zones
from waypost.core.actor import Actor, Permission
from waypost.core.days import day_and_hour
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import now_micros
from waypost.db import sql
from waypost.db.scope import workspace_of

MAX_DAYS = 90


async def sparklines(actor: Actor, wanted: Sequence[tuple[int, int]]) -> list[list[int]]:
    """For each link and number of days, its clicks day by day, ending today."""
    workspace_id = workspace_of(actor, Permission.LINKS_READ)
    if not all(1 <= length <= MAX_DAYS for _, length in wanted):
        raise Refusal(ErrorCode.INVALID, f"A sparkline has from 1 to {MAX_DAYS} days.", "days")
    end = day_and_hour((await time_zones([workspace_id]))[workspace_id], now_micros())[0] + 1
    days = on_days(workspace_id, range(end - max(length for _, length in wanted), end))
    links = among("link_id", {link_id for link_id, _ in wanted})
    rows = await sql.fetch(f"SELECT link_id, day, clicks FROM click_rollups WHERE {days} AND {links}")
    clicks = {(link_id, day): count for link_id, day, count in rows}
    return [[clicks.get((link_id, day), 0) for day in range(end - length, end)] for link_id, length in wanted]
