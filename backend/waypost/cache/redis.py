"""The connection to Redis. It may be absent or away at any moment, and no caller has to care."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from waypost.cache.breaker import Breaker
from waypost.meters import REDIS_DOWN, Meters

T = TypeVar("T")
# redis-py gives its two clients no common type, though they take the same commands.
Client = Any

logger = logging.getLogger(__name__)

TIMEOUT = 0.5
_PROBE_INTERVAL = 1.0
_CONNECTIONS = 64


class SharedRedis:
    def __init__(self, url: str | None, identity: str, meters: Meters) -> None:
        self.breaker = Breaker("Redis", meters, REDIS_DOWN)
        # Installations that share a Redis, or one that was restored, never see each other's keys.
        self.prefix = f"waypost:{identity[:12]}:"
        self._client: Client = None
        if url:
            from waypost.cache.redis_client import FAILURES, connect

            self._failures = FAILURES
            self._connect = partial(connect, url, _CONNECTIONS, 4 * TIMEOUT)
            self._client = self._connect()
        self._turns = asyncio.Semaphore(_CONNECTIONS // 2)
        self._listeners: dict[bytes, Callable[[bytes], None]] = {}

    @property
    def is_configured(self) -> bool:
        return self._client is not None

    @property
    def is_usable(self) -> bool:
        return self._client is not None and not self.breaker.is_open

    async def attempt(self, command: Callable[[Client], Awaitable[T]]) -> T | None:
        """The command's result, or None if Redis is not there to run it."""
        if not self.is_usable:
            return None
        async with self._turns:  # the pool raises, rather than waits, when it runs out
            if self.is_usable:
                try:
                    async with asyncio.timeout(TIMEOUT):
                        return await command(self._client)
                except self._failures as error:
                    self.breaker.open(error)
        return None

    async def publish(self, channel: str, message: bytes) -> None:
        await self.attempt(lambda client: client.publish(self.prefix + channel, message))

    def listen(self, channel: str, receive: Callable[[bytes], None]) -> None:
        """Messages sent while Redis or this process is away are lost."""
        self._listeners[(self.prefix + channel).encode()] = receive

    async def watch(self) -> None:
        """Deliver messages while Redis answers; when it stops, try it until it is back."""
        while self.is_configured:
            try:
                await self._deliver()
            except self._failures as error:
                self.breaker.open(error)
            await asyncio.sleep(_PROBE_INTERVAL)
            # A new client drops dead connections, and learns a cluster's layout afresh.
            await self.close()
            self._client = self._connect()

    async def close(self) -> None:
        if self._client is not None:
            with suppress(*self._failures):
                async with asyncio.timeout(TIMEOUT):
                    await self._client.aclose()

    async def _deliver(self) -> None:
        await self._probe()
        self.breaker.close()
        subscribed: set[bytes] = set()
        subscription = self._client.pubsub()
        try:
            while not self.breaker.is_open:
                if channels := self._listeners.keys() - subscribed:
                    await subscription.subscribe(*channels)
                    subscribed |= channels
                message = await subscription.get_message(timeout=_PROBE_INTERVAL)
                if message is None:
                    await self._probe()
                elif message["type"] == "message":
                    self._hand_over(message["channel"], message["data"])
        finally:
            with suppress(*self._failures):
                await subscription.aclose()

    async def _probe(self) -> None:
        async with asyncio.timeout(4 * TIMEOUT):
            await self._client.ping()

    def _hand_over(self, channel: bytes, message: bytes) -> None:
        try:
            self._listeners[channel](message)
        except Exception:
            logger.exception("A message from Redis could not be handled")
