import asyncio

import pytest

from tests.support.processes import reserve_port
from waypost.accounts import callers
from waypost.cache.limits import Limit, RateLimiter
from waypost.cache.redis import SharedRedis
from waypost.core.errors import Refusal
from waypost.links import create
from waypost.meters import Meters

THREE = Limit("tries", 3, seconds=1)


@pytest.fixture(params=["without Redis", "with Redis away"])
async def limiter(request):
    with reserve_port() as unused:
        url = None if request.param == "without Redis" else f"redis://127.0.0.1:{unused.getsockname()[1]}"
        redis = SharedRedis(url, "identity", Meters())
        yield RateLimiter(redis, enabled=True)
        await redis.close()


async def test_each_process_counts_for_itself(limiter):
    await limiter.spend(THREE, "one", cost=2)
    with pytest.raises(Refusal, match=r"Too many tries\. Try again in 1 second\."):
        await limiter.spend(THREE, "one", cost=2)
    await limiter.spend(THREE, "one")
    await limiter.spend(THREE, "another", cost=3)

    await asyncio.sleep(1)

    await limiter.spend(THREE, "one", cost=3)


@pytest.mark.parametrize(("module", "name"), [(callers, "API_CALLS"), (create, "CREATES")])
async def test_calls_and_creates_past_their_limit_get_retry_after_unless_limits_are_off(
    site, owner, launch, monkeypatch, module, name
):
    monkeypatch.setattr(module, name, Limit(name, 2))

    async def shorten(node):
        headers = {"Authorization": f"Bearer {owner.token}"}
        return [
            await node.http.post("/shorten", json={"url": "example.com"}, headers=headers) for _ in range(3)
        ]

    limited, unlimited = await shorten(site), await shorten(await launch(rate_limits="off"))

    assert [answer.status_code for answer in limited + unlimited] == [200, 200, 429, 200, 200, 200]
    assert 1 <= int(limited[2].headers["retry-after"]) <= 60
    assert (await site.visit(limited[0].json()["short_url"])).status_code == 302
