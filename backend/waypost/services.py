"""What one process holds while it runs. Feature functions take this as their first argument."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Callable, Container, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from waypost.cache.limits import RateLimiter
from waypost.cache.links import LinkCache
from waypost.cache.redis import SharedRedis
from waypost.db.connect import connect
from waypost.meters import Meters
from waypost.settings import Settings

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    """What is settled once, before any process starts its work."""

    settings: Settings
    identity: str
    secret: str
    reserved_words: Container[str]


class Services:
    def __init__(self, setup: Setup, meters: Meters, cleanup: AsyncExitStack) -> None:
        self.setup = setup
        self.settings = settings = setup.settings
        self.identity = setup.identity
        self.reserved_words = setup.reserved_words
        self.meters = meters
        self.cleanup = cleanup
        self.redis = SharedRedis(settings.redis_url, setup.identity, meters)
        self.cache = LinkCache(settings, self.redis, meters)
        self.limiter = RateLimiter(self.redis, enabled=settings.rate_limits)
        self._secret = setup.secret.encode()
        self._parts: dict[object, object] = {}

    def key_for(self, purpose: str) -> bytes:
        """A key of its own for each use of the secret, so that no signature is good for another."""
        return hmac.digest(self._secret, purpose.encode(), "sha256")

    def part(self, make: Callable[["Services"], T]) -> T:
        """The one `make(self)` of this process: how a feature keeps state. It may add to `cleanup`."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast(T, self._parts[make])

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a loop until the process stops."""
        self.cleanup.push_async_callback(_cancel, asyncio.create_task(work))


@asynccontextmanager
async def open_services(setup: Setup, meters: Meters | None = None) -> AsyncIterator[Services]:
    """It opens even while the database or Redis is away, and catches up when they return."""
    async with connect(setup.settings), AsyncExitStack() as cleanup:
        services = Services(setup, meters or Meters(), cleanup)
        cleanup.push_async_callback(services.redis.close)
        await services.cache.log.catch_up()
        services.spawn(services.cache.log.follow())
        services.spawn(services.redis.watch())
        yield services


async def _cancel(task: asyncio.Task[None]) -> None:
    # Drivers may swallow a cancellation that lands in one of their own time-outs.
    while not task.done():
        task.cancel()
        await asyncio.wait([task], timeout=0.1)
