"""The transaction that every change to a link happens in."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any

from waypost.core.actor import Actor
from waypost.core.instants import now_micros
from waypost.core.records import Entry, Invalidation
from waypost.db import sql
from waypost.db.changes import reserve_changes
from waypost.db.models.links import Link
from waypost.links.versions import snapshot_of
from waypost.services import Services

_COLUMNS = ("id", "at", "action", "workspace_id", "link_id", "user_id", "snapshot", "keys", "were_free")


class Edit:
    def __init__(self, change_ids: range) -> None:
        self.now = now_micros()
        self.rows: list[tuple[Any, ...]] = []
        self.invalidations: list[Invalidation] = []
        # Entries to write through to the caches, so that a first click needs no database read.
        self.warm: dict[str, Entry] = {}
        self._change_ids = change_ids

    @property
    def next_id(self) -> int:
        return self._change_ids[len(self.rows)]

    def log(
        self,
        action: str,
        actor: Actor | None,
        link: Link | None,
        keys: Collection[str],
        *,
        were_free: bool = False,
    ) -> None:
        """Record one change, and the cache keys that it outdates. With no actor, it happened by itself."""
        change_id = self.next_id
        about = (link.workspace_id, link.id) if link else (None, None)
        snapshot = snapshot_of(link) if link else None
        user_id = actor.user_id if actor else None
        self.rows.append((change_id, self.now, action, *about, user_id, snapshot, "\n".join(keys), were_free))
        self.invalidations += [Invalidation(change_id, key, were_free) for key in keys]


@asynccontextmanager
async def editing(services: Services, changes: int = 1) -> AsyncIterator[Edit]:
    """Edits take turns across all nodes, so do slow work, such as hashing a password, beforehand."""
    async with sql.transaction():
        edit = Edit(await reserve_changes(changes))
        yield edit
        await sql.insert("changes", _COLUMNS, edit.rows)
    if edit.invalidations:
        await services.cache.changed(edit.invalidations, edit.warm)
