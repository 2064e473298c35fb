"""Exact sliding-window rate limits: shared through Redis, and by each process alone without it."""

import math
import time
from collections import deque
from dataclasses import dataclass
from hashlib import blake2b

from cachebox import LRUCache

from waypost.cache.redis import SharedRedis
from waypost.core.errors import ErrorCode, Refusal

# The list holds the times of the last uses, newest first. Gives the milliseconds to wait, or 0.
_SCRIPT = """
local limit, window, cost = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local blocker = redis.call('LINDEX', KEYS[1], limit - cost)
if blocker and blocker + window > now then return blocker + window - now end
for _ = 1, cost do redis.call('LPUSH', KEYS[1], string.format('%d', now)) end
redis.call('LTRIM', KEYS[1], 0, limit - 1)
redis.call('PEXPIRE', KEYS[1], window)
return 0
"""


@dataclass(frozen=True)
class Limit:
    # Plural, as in "Too many sign-in attempts".
    what: str
    count: int
    seconds: int = 60


class Windows:
    """One limit's counts in this process. The `limits` package's own are unbounded, and swept whole."""

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._uses: LRUCache[str, deque[float]] = LRUCache(20_000)

    def wait(self, who: str, cost: int = 1) -> float:
        """The seconds until `who` has room for `cost` more uses."""
        uses, room = self._uses.get(who), self._limit.count - cost
        if uses is None or len(uses) <= room:
            return 0
        return max(0, uses[room] + self._limit.seconds - time.monotonic())

    def add(self, who: str, cost: int = 1) -> None:
        uses = self._uses.get(who)
        if uses is None:
            uses = self._uses[who] = deque(maxlen=self._limit.count)
        uses.extendleft([time.monotonic()] * cost)


class RateLimiter:
    def __init__(self, redis: SharedRedis, *, enabled: bool) -> None:
        self.enabled = enabled
        self._redis = redis
        self._windows: dict[Limit, Windows] = {}

    async def spend(self, limit: Limit, who: str, cost: int = 1) -> None:
        """Count `cost` uses, or refuse and count none."""
        if not self.enabled or not cost:
            return
        wait = await self._try_to_spend(limit, who, cost) if cost <= limit.count else limit.seconds
        if wait:
            seconds = math.ceil(wait)
            message = f"Too many {limit.what}. Try again in {seconds} second{'' if seconds == 1 else 's'}."
            raise Refusal(ErrorCode.RATE_LIMITED, message, retry_after=seconds)

    async def _try_to_spend(self, limit: Limit, who: str, cost: int) -> float:
        # Hashed, so that keys are short and Redis holds no e-mail address.
        who = blake2b(f"{limit} {who}".encode(errors="replace"), digest_size=12).hexdigest()
        arguments = (f"{self._redis.prefix}limit:{who}", limit.count, limit.seconds * 1000, cost)
        shared: int | None = await self._redis.attempt(lambda client: client.eval(_SCRIPT, 1, *arguments))
        if limit not in self._windows:
            self._windows[limit] = Windows(limit)
        windows = self._windows[limit]
        wait = windows.wait(who, cost) if shared is None else shared / 1000
        if not wait:
            windows.add(who, cost)  # always, so that the count is at hand should Redis fail
        return wait
