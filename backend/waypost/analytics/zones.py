"""Changing the time zone that a workspace's days are counted in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from waypost.clicks.raw import take_turn
from waypost.clicks.recut import schedule_recut, time_zones
from waypost.core.actor import Actor, Permission
from waypost.db import sql
from waypost.db.scope import workspace_of


@asynccontextmanager
async def recutting_days(actor: Actor) -> AsyncIterator[None]:
    """A transaction that may change the zone. If it does, the background process moves the earlier clicks."""
    workspace_id = workspace_of(actor, Permission.WORKSPACE_MANAGE)
    async with sql.transaction():
        last_click_id = (await take_turn()).last_click_id
        before = await time_zones([workspace_id])
        yield
        if await time_zones([workspace_id]) != before:
            await schedule_recut(workspace_id, 0, last_click_id)
