"""Looking after recorded clicks."""

import asyncio
from collections.abc import Awaitable

from waypost.clicks.recut import recut_some
from waypost.clicks.retention import purge_some
from waypost.clicks.visitors import forget_visitors
from waypost.core.instants import now_micros
from waypost.services import Services
from waypost.worker.jobs import Job

# SQLite's writers wait by polling, a tenth of a second apart at most, and need a gap to find.
_PAUSE_SECONDS = 0.11


async def _gently(step: Awaitable[bool]) -> bool:
    if more := await step:
        await asyncio.sleep(_PAUSE_SECONDS)
    return more


async def _purge(services: Services) -> bool:
    return await _gently(purge_some(now_micros(), services.settings.raw_click_days))


JOBS = [
    Job("Purging old raw clicks", _purge, rest_seconds=600),
    Job("Forgetting visitors", lambda _: _gently(forget_visitors(now_micros())), rest_seconds=600),
    Job("Recutting days for a new time zone", lambda _: _gently(recut_some()), rest_seconds=1),
]
