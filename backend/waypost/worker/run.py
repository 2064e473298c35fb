"""The background process's life."""

import asyncio
import logging
import time
from contextlib import suppress
from itertools import chain

from waypost.clicks.drain import Drain
from waypost.db.sql import OUTAGES
from waypost.discovery import discover
from waypost.services import Services
from waypost.worker.jobs import Job

logger = logging.getLogger(__name__)

LAST_DRAIN_SECONDS = 5
_LONGEST_PAUSE_AFTER_FAILURE = 60

_DRAIN = Job("Recording clicks", lambda services: services.part(Drain).drain_once(), rest_seconds=0.25)


async def work(services: Services, stop: asyncio.Event) -> None:
    """Run until told to stop, then drain for a little longer. What is left waits for the next start."""
    for job in chain(*discover("waypost.worker", "JOBS")):
        services.spawn(_repeat(services, job, stop))
    draining = asyncio.create_task(_drain_to_the_end(services, stop))
    await stop.wait()
    with suppress(TimeoutError):
        await asyncio.wait_for(draining, LAST_DRAIN_SECONDS)


async def _drain_to_the_end(services: Services, stop: asyncio.Event) -> None:
    await _repeat(services, _DRAIN, stop)
    with suppress(*OUTAGES):
        while await _DRAIN.step(services):
            pass


async def _repeat(services: Services, job: Job, stop: asyncio.Event) -> None:
    quiet_until = 0.0
    while not stop.is_set():
        rest = job.rest_seconds
        try:
            if await job.step(services):
                rest = 0
        except Exception as error:
            rest = min(max(rest, 1), _LONGEST_PAUSE_AFTER_FAILURE)
            if time.monotonic() > quiet_until:  # one line a minute is enough for a lasting fault
                quiet_until = time.monotonic() + 60
                trace = not isinstance(error, OUTAGES)
                logger.error("%s failed, and will be tried again: %r", job.name, error, exc_info=trace)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), rest)
