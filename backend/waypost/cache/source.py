"""The last tiers: the replica, then the primary."""

import time
from collections.abc import Sequence

from waypost.cache.breaker import Breaker
from waypost.cache.follower import LogFollower
from waypost.core.records import Entry
from waypost.db.entries import read_entries
from waypost.db.sql import OUTAGES
from waypost.meters import PRIMARY_READS, REPLICA_DOWN, REPLICA_READS, Meters

_REPLICA_REST = 5.0


class DatabaseTier:
    def __init__(self, log: LogFollower, meters: Meters, *, has_replica: bool) -> None:
        self._log = log
        self._meters = meters
        self._has_replica = has_replica
        self._replica = Breaker("The replica", meters, REPLICA_DOWN)
        self._replica_rests_until = 0.0

    async def get(self, keys: Sequence[str]) -> dict[str, Entry]:
        """Leaves out the keys that no server could answer for."""
        entries = await self._from_replica(keys)
        return entries | await self.from_primary([key for key in keys if key not in entries])

    async def from_primary(self, keys: Sequence[str]) -> dict[str, Entry]:
        if not keys or self._log.database.is_open:
            return {}
        try:
            entries = await read_entries(keys, "redirects")
        except OUTAGES as error:
            self._log.database.open(error)
            return {}
        self._meters.mine[PRIMARY_READS] += len(keys)
        return entries

    async def _from_replica(self, keys: Sequence[str]) -> dict[str, Entry]:
        if not keys or not self._has_replica or time.monotonic() < self._replica_rests_until:
            return {}
        try:
            entries = await read_entries(keys, "replica")
        except Exception as error:  # a replica also fails by conflicts with recovery, or by lacking tables
            self._replica.open(error)
            self._replica_rests_until = time.monotonic() + _REPLICA_REST
            return {}
        self._replica.close()
        self._meters.mine[REPLICA_READS] += len(keys)
        # Only the primary can say that a link does not exist.
        return {
            key: entry for key, entry in entries.items() if entry.spellings and self._log.holds(key, entry)
        }
