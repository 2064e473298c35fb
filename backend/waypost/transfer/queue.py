"""Handing uploaded files to a process of their own, whose memory and failures touch nothing else."""

import asyncio
import logging
import pickle
import sys
from contextlib import suppress
from datetime import timedelta
from tempfile import TemporaryDirectory

from waypost.core.instants import utc_now
from waypost.db.models.transfer import Import, ImportState
from waypost.services import Services

logger = logging.getLogger(__name__)

HELD_FOR = timedelta(seconds=30)
MAX_ATTEMPTS = 3
_RENEW_SECONDS = 5
_GAVE_UP = (
    "It stopped part-way {} times. The server's log may say why. Importing the file again adds nothing twice."
)


async def work_on_next(services: Services, state: ImportState) -> bool:
    """Checks or imports one file. Any node takes up one whose worker has gone quiet."""
    upload = await Import.filter(state=state, held_until__lte=utc_now()).order_by("id").first()
    if upload is None:
        return False
    as_found = Import.filter(id=upload.id, run=upload.run, state=state)
    if upload.attempts >= MAX_ATTEMPTS:
        await as_found.update(state=ImportState.FAILED, error=_GAVE_UP.format(MAX_ATTEMPTS))
    elif await as_found.update(
        run=upload.run + 1, attempts=upload.attempts + 1, held_until=utc_now() + HELD_FOR
    ):
        with TemporaryDirectory(prefix="waypost-import-") as scratch:
            await _supervise(services, upload.id, upload.run + 1, state, scratch)
    return True


async def _supervise(services: Services, import_id: int, run: int, state: ImportState, scratch: str) -> None:
    ours = Import.filter(id=import_id, run=run, state=state)
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "waypost.transfer.job"), stdin=asyncio.subprocess.PIPE
    )
    assert child.stdin
    try:
        # The pipe stays open: the child ends when it closes, should this process be killed.
        child.stdin.write(pickle.dumps((services.setup, import_id, run, scratch)))
        while child.returncode is None and await ours.update(held_until=utc_now() + HELD_FOR):
            with suppress(TimeoutError):
                await asyncio.wait_for(child.wait(), _RENEW_SECONDS)
    finally:
        child.stdin.close()
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if await ours.update(held_until=utc_now() + timedelta(seconds=_RENEW_SECONDS)):
        logger.error("Import %d ended with status %s, and will be tried again", import_id, child.returncode)
