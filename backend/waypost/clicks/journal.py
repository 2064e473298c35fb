"""Writing clicks to this process's journal, before they are answered."""

import asyncio
import logging
import os
import time
from contextlib import suppress

import msgspec

from waypost.clicks.segments import create_segment, folder_size, journal_folder
from waypost.core.visit import Click
from waypost.meters import CLICKS_DROPPED, CLICKS_JOURNALED
from waypost.services import Services

logger = logging.getLogger(__name__)

SYNC_INTERVAL = 1.0
# A segment can be deleted only once it is closed, and it holds visitors' addresses until then.
_SEGMENT_SECONDS = 10
_SEGMENT_BYTES = 16 * 2**20

_encode_lines = msgspec.json.Encoder().encode_lines


class Journal:
    """What is appended survives this process at once, and the machine within a second."""

    def __init__(self, services: Services) -> None:
        self._folder = journal_folder(services)
        self._limit = services.settings.journal_limit_mb * 2**20
        self._meters = services.meters
        self._file: int | None = None
        self._opened_at = 0.0
        self._retired: list[int] = []
        # Why clicks are being dropped, if they are.
        self._trouble: str | None = None
        self._dropped = 0
        self._unwritten: list[Click] = []
        # While this is set, appending leaves the write to `flush`, which must come before the answer.
        self.holding = False
        services.cleanup.callback(self._close)
        services.spawn(self._look_after())

    def append(self, click: Click) -> None:
        """Never raises: a redirect matters more than its count."""
        self._unwritten.append(click)
        if not self.holding:
            self.flush()

    def flush(self) -> None:
        clicks, self._unwritten = self._unwritten, []
        written = self._write(clicks) if clicks and self._trouble is None else 0
        self._dropped += len(clicks) - written
        self._meters.mine[CLICKS_JOURNALED] += written
        self._meters.mine[CLICKS_DROPPED] += len(clicks) - written

    def _write(self, clicks: list[Click]) -> int:
        """Gives the number of whole records that reached the file."""
        lines, size = _encode_lines(clicks), 0
        try:
            if self._file is None:
                self._file, self._opened_at = create_segment(self._folder), time.monotonic()
            size = os.write(self._file, lines)
            if size == len(lines):
                return len(clicks)
            self._trouble = "the disk is full"
        except OSError as error:
            self._trouble = str(error)
        self._retire()  # nothing may follow a torn record
        return lines.count(b"\n", 0, size + 1)  # one that lacks only its line end can still be read

    async def _look_after(self) -> None:
        while True:
            await asyncio.sleep(SYNC_INTERVAL)
            if self._dropped:
                logger.error("Dropped %d clicks, because %s", self._dropped, self._trouble)
                self._dropped = 0
            if self._file is not None and self._is_due(self._file):
                self._retire()
            retired, self._retired = self._retired, []
            try:
                size = await asyncio.to_thread(self._sync, self._file, retired)
            except OSError as error:
                self._trouble = str(error)
            else:
                self._trouble = "the journal is at WAYPOST_JOURNAL_LIMIT_MB" if size >= self._limit else None
            if self._trouble:
                self._retire()  # so that the drain can free its space

    def _is_due(self, file: int) -> bool:
        too_old = time.monotonic() - self._opened_at > _SEGMENT_SECONDS
        return too_old or os.fstat(file).st_size > min(_SEGMENT_BYTES, self._limit / 4)

    def _retire(self) -> None:
        if self._file is not None:
            self._retired.append(self._file)
            self._file = None

    def _sync(self, current: int | None, retired: list[int]) -> int:
        try:
            for file in retired if current is None else [*retired, current]:
                os.fsync(file)
        finally:
            for file in retired:
                os.close(file)
        return folder_size(self._folder)

    def _close(self) -> None:
        self._retire()
        with suppress(OSError):
            self._sync(None, self._retired)
