"""Judging whether a cached entry is still true."""

from collections import OrderedDict

from waypost.core.records import Entry, Invalidation
from waypost.db.changes import EVERY_KEY

REMEMBERED_KEYS = 50_000


class _LastChanges:
    """For each key, a change number no lower than that of its last change, in bounded memory."""

    def __init__(self, floor: int, capacity: int) -> None:
        self._floor = floor
        self._capacity = capacity
        self._by_key: OrderedDict[str, int] = OrderedDict()

    def of(self, key: str) -> int:
        return self._by_key.get(key, self._floor)

    def note(self, key: str, change_id: int) -> None:
        if key == EVERY_KEY:
            self._floor = max(self._floor, change_id)
            self._by_key = OrderedDict(item for item in self._by_key.items() if item[1] > change_id)
        elif change_id > self.of(key):
            self._by_key[key] = change_id
            self._by_key.move_to_end(key)
            if len(self._by_key) > self._capacity:
                self._floor = max(self._floor, self._by_key.popitem(last=False)[1])


class Freshness:
    """An entry is true if it was read after its key last changed, wherever it has been since.

    That one rule covers a slow fill that races an edit, a lagging replica and a Redis that comes back
    with old data. Creations are remembered apart, so that an import outdates cached misses alone.
    """

    def __init__(self, last_change: int, edits_known_after: int, capacity: int = REMEMBERED_KEYS) -> None:
        self._any_change = _LastChanges(last_change, capacity)
        self._edits = _LastChanges(edits_known_after, capacity)

    def note(self, invalidation: Invalidation) -> None:
        self._any_change.note(invalidation.key, invalidation.change_id)
        if not invalidation.was_free:
            self._edits.note(invalidation.key, invalidation.change_id)

    def holds(self, key: str, entry: Entry) -> bool:
        return entry.as_of >= (self._edits if entry.spellings else self._any_change).of(key)
