"""All that needs redis-py itself. Loading it takes memory and time, so a node without Redis does not."""

from typing import Any

from redis import asyncio as aioredis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError

FAILURES = (RedisError, RedisClusterException, OSError)


def connect(url: str, connections: int, timeout: float) -> Any:
    kind: Any = aioredis.RedisCluster if "+cluster://" in url else aioredis.Redis
    return kind.from_url(
        url.replace("+cluster://", "://", 1),
        max_connections=connections,
        socket_connect_timeout=timeout,
        retry=Retry(NoBackoff(), 0),
    )
