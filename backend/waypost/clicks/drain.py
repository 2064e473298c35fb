"""Moving clicks from the journal to the database, each exactly once."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from waypost.clicks.recorder import Recorder
from waypost.clicks.segments import (
    Segment,
    delete_segments,
    journal_folder,
    list_segments,
    read_segment,
    set_aside,
    try_lock,
)
from waypost.core.visit import Click
from waypost.db import sql
from waypost.meters import BACKLOG_BYTES, BACKLOG_SINCE, CLICKS_DRAINED, CLICKS_UNRECORDABLE
from waypost.priority import yield_the_processor
from waypost.services import Services

logger = logging.getLogger(__name__)

BATCH_BYTES = 6 * 2**20

# Moves an offset only from where the batch began, and gives no row if it has moved meanwhile.
_ADVANCE = """
    INSERT INTO segment_offsets (segment, drained) VALUES ($1, $3)
    ON CONFLICT (segment) DO UPDATE SET drained = $3 WHERE segment_offsets.drained = $2
    RETURNING segment
"""


class AlreadyDrained(Exception):
    """A commit whose answer was lost went through after all."""


@dataclass
class _Batch:
    clicks: list[Click] = field(default_factory=list)
    # (segment, start, end)
    spans: list[tuple[str, int, int]] = field(default_factory=list)
    unreadable: int = 0


class Drain:
    def __init__(self, services: Services) -> None:
        self._folder = journal_folder(services)
        self._meters = services.meters
        self._recorder = services.part(Recorder)
        # Only this thread yields to redirects. A starved transaction would hold up everyone's edits.
        pool = ThreadPoolExecutor(1, "drain", initializer=yield_the_processor)
        self._background = services.cleanup.enter_context(pool)
        self._offsets: dict[str, int] = {}
        self._batch_bytes = BATCH_BYTES

    async def drain_once(self) -> bool:
        """Record one batch. True if there is more to do at once."""
        if not self._folder.exists():
            return False
        # Nodes may share a volume. One drains at a time, so none reads a segment that another is deleting.
        with try_lock(self._folder) as mine:
            if not mine:
                return False
            segments = list_segments(self._folder)
            self._measure(segments)
            return await self._drain(segments)

    async def _drain(self, segments: list[Segment]) -> bool:
        if not segments:
            return False
        names = [segment.path.stem for segment in segments]
        query = f"SELECT segment, drained FROM segment_offsets WHERE segment {sql.one_of('$1')}"
        self._offsets = {row[0]: row[1] for row in await sql.look_up(query, names)}
        batch = await asyncio.get_running_loop().run_in_executor(self._background, self._read, segments)
        is_full = sum(end - start for _, start, end in batch.spans) >= self._batch_bytes
        try:
            if batch.spans:
                await self._record(batch)
        except (AlreadyDrained, *sql.OUTAGES):
            raise
        except Exception:
            await self._close_in_on_the_fault(batch)
            return True
        self._batch_bytes = min(BATCH_BYTES, 2 * self._batch_bytes)
        await self._delete_drained(segments)
        return is_full

    async def _close_in_on_the_fault(self, batch: _Batch) -> None:
        """Try fewer clicks at a time, and set aside the one that fails alone: the rest then get through."""
        if len(batch.clicks) > 1:
            self._batch_bytes = max(1, sum(end - start for _, start, end in batch.spans) // 8)
            return
        async with sql.transaction():
            await self._advance(batch)
            set_aside(self._folder, batch.clicks)
        self._meters.mine[CLICKS_UNRECORDABLE] += 1
        logger.exception("A click could not be recorded, and was set aside in %s", self._folder)

    def _read(self, segments: list[Segment]) -> _Batch:
        batch, room = _Batch(), self._batch_bytes
        for segment in segments:
            start = self._offsets.get(segment.path.stem, 0)
            if room > 0 and start < segment.size:
                reading = read_segment(segment, start, room)
                if reading.end > start:
                    batch.clicks += reading.clicks
                    batch.spans.append((segment.path.stem, start, reading.end))
                    batch.unreadable += reading.unreadable
                    room -= reading.end - start
        return batch

    async def _record(self, batch: _Batch) -> None:
        prepared = await self._recorder.prepare(batch.clicks, self._background)
        async with sql.transaction():
            await self._advance(batch)
            await self._recorder.write(prepared)
        self._offsets |= {name: end for name, _, end in batch.spans}
        self._meters.mine[CLICKS_DRAINED] += len(batch.clicks)
        if batch.unreadable:
            logger.warning("Skipped %d torn or damaged journal records", batch.unreadable)
            self._meters.mine[CLICKS_UNRECORDABLE] += batch.unreadable

    async def _advance(self, batch: _Batch) -> None:
        for span in batch.spans:
            if not await sql.fetch(_ADVANCE, *span):
                raise AlreadyDrained(span[0])

    async def _delete_drained(self, segments: list[Segment]) -> None:
        done = [segment for segment in segments if segment.finished and self._left_of(segment) <= 0]
        if done:
            # The files go first, and for good: a segment without its offset would be counted again.
            await asyncio.to_thread(delete_segments, done)
            query = f"DELETE FROM segment_offsets WHERE segment {sql.one_of('$1')}"
            await sql.fetch(query, [segment.path.stem for segment in done])

    def _left_of(self, segment: Segment) -> int:
        return segment.size - self._offsets.get(segment.path.stem, 0)

    def _measure(self, segments: list[Segment]) -> None:
        waiting = [segment for segment in segments if self._left_of(segment) > 0]
        self._meters.mine[BACKLOG_BYTES] = sum(map(self._left_of, waiting))
        oldest = waiting and read_segment(waiting[0], waiting[0].size - self._left_of(waiting[0]), 1).clicks
        self._meters.mine[BACKLOG_SINCE] = oldest[0].at if oldest else 0
