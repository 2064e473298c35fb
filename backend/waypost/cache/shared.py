"""The tier in Redis. Nothing here is ever invalidated: readers judge each entry by the change log."""

import random
from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from typing import Any

import msgspec

from waypost.cache.memory import lifetime_of
from waypost.cache.redis import Client, SharedRedis
from waypost.core.records import Entry

LIFETIME = 24 * 3600
MISS_LIFETIME = 300
LOCK_SECONDS = 0.5

_decode = msgspec.msgpack.Decoder(Entry).decode
# A release whose records have other fields uses other keys, so a rolling upgrade misreads nothing.
_SHAPE = blake2b(msgspec.json.encode(msgspec.json.schema(Entry)), digest_size=3).hexdigest()


class RedisTier:
    def __init__(self, redis: SharedRedis) -> None:
        self._redis = redis
        self._entry_prefix = f"{redis.prefix}{_SHAPE}:"
        self._lock_prefix = f"{redis.prefix}lock:"

    async def get(self, keys: Sequence[str]) -> dict[str, Entry]:
        values = await self._run([("GET", self._entry_prefix + key) for key in keys])
        return {key: _decode(value) for key, value in zip(keys, values or (), strict=False) if value}

    async def lock(self, keys: Sequence[str]) -> list[str]:
        """The keys that no other process is loading. A lock lapses by itself, as its holder may die."""
        milliseconds = int(LOCK_SECONDS * 1000)
        won = await self._run([("SET", self._lock_prefix + key, 1, "NX", "PX", milliseconds) for key in keys])
        return list(keys) if won is None else [key for key, mine in zip(keys, won, strict=True) if mine]

    async def put(self, entries: Mapping[str, Entry], unlock: Collection[str] = ()) -> None:
        commands: list[tuple[Any, ...]] = [
            ("SET", self._entry_prefix + key, msgspec.msgpack.encode(entry), "PX", _milliseconds(entry))
            for key, entry in entries.items()
        ]
        await self._run(commands + [("DEL", self._lock_prefix + key) for key in unlock])

    async def _run(self, commands: Sequence[tuple[Any, ...]]) -> list[Any] | None:
        async def pipelined(client: Client) -> list[Any]:
            pipeline = client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return list(await pipeline.execute())

        return await self._redis.attempt(pipelined) if commands else []


def _milliseconds(entry: Entry) -> int:
    # The jitter keeps entries that were filled together from lapsing together.
    longest = LIFETIME * random.uniform(0.9, 1) if entry.spellings else MISS_LIFETIME
    return max(1, int(lifetime_of(entry, longest) * 1000))
