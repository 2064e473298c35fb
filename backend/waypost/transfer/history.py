"""A file's past clicks, for the links that it added. Each is recorded once, even if a run is cut short."""

import re
from bisect import bisect_right
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from datetime import tzinfo
from itertools import islice
from typing import Any

import msgspec

from waypost.clicks.imported import write_imported_clicks
from waypost.clicks.recorder import Recorder
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import to_micros, utc_now
from waypost.core.records import DEFAULT_DOMAIN_ID
from waypost.core.resolve import key_of
from waypost.core.slugs import MAX_LENGTH
from waypost.core.text import CONTROL_CHARACTER
from waypost.core.visit import Click, Visit
from waypost.db import sql
from waypost.db.entries import read_entries
from waypost.db.models.transfer import HistoryImport
from waypost.services import Services
from waypost.transfer.dates import instant
from waypost.transfer.readers.table import PastClick

BATCH = 5000


class History:
    def __init__(self, services: Services, workspace_id: int, file_digest: str, zone: tzinfo) -> None:
        self._services = services
        self._workspace_id = workspace_id
        self._zone = zone
        self._identity: dict[str, Any] = {"workspace_id": workspace_id, "file_digest": file_digest}

    async def await_clicks(self, link_ids: Sequence[int]) -> None:
        """Call it in the edit that makes the links, whose ids follow one another."""
        if link_ids:
            mark = await HistoryImport.get_or_none(**self._identity) or HistoryImport(**self._identity)
            mark.link_ids = msgspec.json.encode([*_spans(mark), (min(link_ids), max(link_ids))]).decode()
            await mark.save(update_fields=["link_ids"] if mark.pk else None)

    async def record(self, past: Iterator[PastClick], background: Executor) -> AsyncIterator[int]:
        """Gives the number recorded after each batch."""
        mark = await HistoryImport.get_or_none(**self._identity)
        if mark is None:
            return
        spans, read = _spans(mark), mark.clicks_read
        past = islice(past, read, None)
        while batch := list(islice(past, BATCH)):
            clicks, countries = self._clicks(batch, await _link_ids({click.slug for click in batch}, spans))
            prepared = await self._services.part(Recorder).prepare(
                clicks, background, imported_from=countries
            )
            async with sql.transaction():
                if not await HistoryImport.filter(id=mark.id, clicks_read=read).update(
                    clicks_read=read + len(batch)
                ):
                    raise Refusal(ErrorCode.TAKEN, "Another import of the same file is adding its clicks.")
                await write_imported_clicks(self._services, prepared)
            read += len(batch)
            yield len(clicks)
        await mark.delete()

    def _clicks(self, batch: Iterable[PastClick], link_ids: dict[str, int]) -> tuple[list[Click], list[str]]:
        """One whose time cannot be read stays in its link's undated total."""
        clicks, countries, now = [], [], utc_now()
        for past in batch:
            try:
                moment = instant(past.time, None, self._zone) if past.slug in link_ids else None
            except ValueError:
                continue
            if moment and moment <= now:
                visit = Visit(past.address[:64], past.user_agent[:512], past.referrer[:2000])
                clicks.append(Click(to_micros(moment), link_ids[past.slug], self._workspace_id, visit))
                countries.append(past.country.upper() if re.fullmatch("[A-Za-z]{2}", past.country) else "")
        return clicks, countries


async def _link_ids(slugs: set[str], spans: list[tuple[int, int]]) -> dict[str, int]:
    keys = [key_of(DEFAULT_DOMAIN_ID, slug) for slug in slugs if len(slug) <= MAX_LENGTH]
    entries = await read_entries([key for key in keys if not CONTROL_CHARACTER.search(key)])
    found = {spelling.slug: spelling.link.id for entry in entries.values() for spelling in entry.spellings}
    return {slug: link_id for slug, link_id in found.items() if _is_within(link_id, spans)}


def _is_within(link_id: int, spans: list[tuple[int, int]]) -> bool:
    after = bisect_right(spans, link_id, key=lambda span: span[0])
    return after > 0 and link_id <= spans[after - 1][1]


def _spans(mark: HistoryImport) -> list[tuple[int, int]]:
    return msgspec.json.decode(mark.link_ids, type=list[tuple[int, int]])
