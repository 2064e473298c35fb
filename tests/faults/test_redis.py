import pytest

from tests.faults.steps import create, location, metric, update, wait_for_clicks, wait_for_state
from tests.support.load import Load
from tests.support.processes import wait_until
from tests.support.services import Redis, RedisCluster

pytestmark = pytest.mark.needs("postgres", "redis-server")

REDIS_HITS = 'lookups_total{tier="redis"}'
BREAKER = 'breaker_open{server="redis"}'


def wait_for_redis_hits(node):
    before = metric(node, REDIS_HITS)
    wait_until(lambda: metric(node, REDIS_HITS) > before + 10, "Redis to be used", 30)


@pytest.mark.parametrize("kind", [Redis, RedisCluster])
def test_no_redirect_fails_when_redis_is_flushed_frozen_or_killed(start, postgres, kind):
    with kind() as redis:
        # With no memory tier, every request depends on what is behind it.
        node = start(database_url=postgres.create_database(), redis_url=redis.url, memory_cache_mb=0)
        create(node, "a"), create(node, "b")
        with Load(node.url, ["/a", "/b"], connections=2, seconds=150) as load:
            wait_for_redis_hits(node)
            for server in getattr(redis, "nodes", [redis]):
                server.call("FLUSHALL")
            for fail, recover in ((redis.freeze, redis.thaw), (redis.kill, redis.start)):
                wait_for_redis_hits(node)
                fail()
                # Were each to wait out the time-out, these would take over two minutes.
                load.wait_for(600)
                assert metric(node, BREAKER) >= 1
                create(node, fail.__name__)
                recover()
            wait_for_redis_hits(node)

        assert (set(load.answers), load.unanswered) == ({302}, 0)
        wait_for_clicks(node, load.answers[302])


def test_edits_made_while_redis_is_down_hold_when_it_returns_with_old_data(start, postgres):
    with Redis(persistent=True) as redis:
        shared = {"database_url": postgres.create_database(), "redis_url": redis.url}
        editor, other = start(**shared), start(**shared)
        edits = {
            "moved": ({"destination": "https://example.com/new"}, "https://example.com/new"),
            "paused": ({"paused": True}, 410),
            "locked": ({"password": "a secret"}, "/unlock/locked"),
        }
        ids = {slug: create(editor, slug) for slug in edits}
        assert [location(other, slug) for slug in edits] == [f"https://example.com/{slug}" for slug in edits]
        assert location(other, "later") == 404

        def is_current(node):
            expected = {slug: result for slug, (_, result) in edits.items()} | {
                "later": "https://example.com/later"
            }
            return all(str(result) in str(location(node, slug)) for slug, result in expected.items())

        redis.kill()
        for slug, (fields, _) in edits.items():
            update(editor, ids[slug], **fields)
        create(editor, "later")
        editor.kill()  # it never gets to tell anyone
        wait_until(lambda: is_current(other), "the edits to reach the other node")
        redis.start()
        assert redis.call("DBSIZE") >= 4

        wait_for_state(editor.start(), redis="up")
        assert is_current(editor)
