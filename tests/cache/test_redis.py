"""The Redis tier, as a single server, over TLS and as a cluster."""

import asyncio
import shutil
from datetime import timedelta

import pytest

from tests.support.services import Redis, RedisCluster
from tests.support.site import eventually
from waypost import meters
from waypost.cache import follower, shared, source
from waypost.cache import redis as redis_module
from waypost.cache.limits import Limit
from waypost.core.errors import Refusal
from waypost.core.instants import utc_now

pytestmark = pytest.mark.needs("redis-server")

OLD, NEW = "https://example.com/old", "https://example.com/new"


@pytest.fixture(scope="module", params=["single", "tls", "cluster"])
def redis(request):
    with RedisCluster() if request.param == "cluster" else Redis(tls=request.param == "tls") as server:
        yield server


@pytest.fixture
def database(tmp_path, migrated_sqlite, redis, monkeypatch):
    # On a busy machine these would lapse, and the counts of reads would be off.
    monkeypatch.setattr(redis_module, "TIMEOUT", 10)
    monkeypatch.setattr(follower, "_CONFIRMED_FOR", 60)
    for node in getattr(redis, "nodes", [redis]):
        node.call("FLUSHALL")
    return {"data_dir": shutil.copytree(migrated_sqlite, tmp_path / "data"), "redis_url": redis.url}


def reads(*sites):
    return sum(site.services.meters.total(meters.PRIMARY_READS) for site in sites)


async def seconds_left(site, key):
    name = shared.RedisTier(site.services.redis)._entry_prefix + key
    return await site.services.redis.attempt(lambda client: client.ttl(name))


async def test_a_new_links_first_click_on_another_node_needs_no_database_read(site, owner, launch):
    other = await launch()

    await owner.create(OLD, slug="a")

    assert ((await other.visit("/a")).headers["location"], reads(site, other)) == (OLD, 0)


async def test_entries_last_a_day_or_until_expiry_and_misses_five_minutes(site, owner):
    await owner.create(slug="plain")
    await owner.create(slug="brief", expiresAt=(utc_now() + timedelta(hours=1)).isoformat())
    await site.visit("/unknown")

    assert 21 * 3600 < await seconds_left(site, "1:plain") <= 24 * 3600
    assert 3500 < await seconds_left(site, "1:brief") <= 3600
    assert 250 < await seconds_left(site, "1:unknown") <= 300


async def test_news_comes_through_redis_without_waiting_for_the_log(launch, monkeypatch):
    monkeypatch.setattr(follower, "POLL_INTERVAL", 3600)
    site, other = await launch(), await launch()
    owner = await site.add_user()

    async def heard():
        slug = f"a{utc_now():%f}"  # anew each time, as the subscription may not be up at first
        assert [(await node.visit(f"/{slug}")).status_code for node in (site, other)] == [404, 404]
        await owner.create(slug=slug)
        await asyncio.sleep(0.1)
        return (await other.visit(f"/{slug}")).status_code == 302

    await eventually(heard)
    assert reads(other) == 0


async def test_an_edit_that_redis_never_heard_of_outdates_its_entry_for_old_and_new_nodes(
    site, owner, launch
):
    link, listening = await owner.create(OLD, slug="a"), await launch(memory_cache_mb=0)
    assert (await listening.visit("/a")).headers["location"] == OLD

    await owner.on(await launch(redis_url=None)).update(link, destination=NEW)

    started_later = await launch()
    assert await seconds_left(site, "1:a") > 0
    assert (await started_later.visit("/a")).headers["location"] == NEW
    await listening.run(listening.services.cache.log.catch_up())
    assert ((await listening.visit("/a")).headers["location"], reads(listening)) == (NEW, 0)


async def test_a_thousand_requests_for_a_cold_link_on_two_nodes_cost_one_read(launch, monkeypatch):
    monkeypatch.setattr(shared, "LOCK_SECONDS", 10)
    await (await (await launch(redis_url=None)).add_user()).create(OLD, slug="cold")
    sites, read_entries = [await launch(), await launch()], source.read_entries

    async def slow_read(*arguments):
        await asyncio.sleep(0.2)
        return await read_entries(*arguments)

    async def crowd(site):
        return await asyncio.gather(*(site.services.cache.load("1:cold") for _ in range(500)))

    monkeypatch.setattr(source, "read_entries", slow_read)
    first, second = await asyncio.gather(*(site.run(crowd(site)) for site in sites))

    assert {entry.spellings[0].link.destination for entry in first + second} == {OLD}
    assert reads(*sites) == 1


async def test_a_lock_whose_holder_died_only_delays_the_answer(site, launch):
    await (await (await launch(redis_url=None)).add_user()).create(OLD, slug="cold")
    assert await shared.RedisTier(site.services.redis).lock(["1:cold"]) == ["1:cold"]

    assert (await site.visit("/cold")).headers["location"] == OLD


async def test_another_installation_on_the_same_redis_sees_nothing(site, owner, launch, tmp_path):
    await owner.create(slug="a")
    other = await launch(data_dir=tmp_path / "other")

    assert other.services.identity != site.services.identity
    assert (await other.visit("/a")).status_code == 404


async def test_a_limit_is_shared_exactly_between_nodes_and_its_window_slides(site, launch):
    other, limit = await launch(), Limit("tries", 10, seconds=2)

    async def wait_after(node, cost=1):
        try:
            await node.services.limiter.spend(limit, "someone", cost)
        except Refusal as refusal:
            return refusal.retry_after

    waits = await asyncio.gather(*(wait_after(node) for node in [site, other] * 15))

    assert waits.count(None) == 10
    assert set(waits) <= {None, 1, 2}
    await asyncio.sleep(2)
    assert [await wait_after(site, 7), bool(await wait_after(other, 4)), await wait_after(other, 3)] == [
        None,
        True,
        None,
    ]
