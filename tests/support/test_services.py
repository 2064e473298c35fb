"""Fault tests prove nothing unless these servers really fail and return as they claim."""

import subprocess
import sys

import psutil
import pytest
import redis

from tests.support.load import Load
from tests.support.processes import family, wait_until
from tests.support.services import Nginx, Postgres, Redis, RedisCluster


@pytest.mark.needs("postgres")
def test_postgres_survives_a_kill_and_its_paused_replica_lags():
    with Postgres() as primary:
        url = primary.create_database()
        primary.sql("CREATE TABLE t AS SELECT 1 AS n", url)
        primary.kill()
        primary.start()
        with primary.replica() as replica:
            replica.pause()
            primary.sql("UPDATE t SET n = 2", url)
            assert replica.sql("SELECT n FROM t", url) == "1"
            replica.resume()
            replica.catch_up()
            assert replica.sql("SELECT n FROM t", url) == "2"
        primary.drop_database(url)
        with pytest.raises(RuntimeError, match="does not exist"):
            primary.sql("SELECT 1", url)


@pytest.mark.needs("redis-server")
@pytest.mark.parametrize(("persistent", "expected"), [(True, "old"), (False, None)])
def test_redis_returns_with_its_data_only_when_persistent(persistent, expected):
    with Redis(tls=True, persistent=persistent) as server:
        server.call("SET", "key", "old")
        server.kill()
        server.start()
        assert server.call("GET", "key") == expected


@pytest.mark.needs("redis-server")
def test_a_cluster_spreads_keys_over_its_three_nodes():
    with RedisCluster() as cluster, redis.RedisCluster.from_url(cluster.nodes[0].url) as client:
        for number in range(30):
            client.set(f"key{number}", number)
        assert all(node.call("DBSIZE") for node in cluster.nodes)


@pytest.mark.needs("nginx")
def test_load_counts_every_request_across_a_kill():
    with Nginx("access_log access.log; server { listen {listen}; return 302 /next; }") as nginx:
        with Load(nginx.url, ["/a", "/b"], connections=4) as load:
            load.wait_for(100)
            nginx.kill()
            wait_until(lambda: load.refused, "a refused connection")
            nginx.start()
            load.wait_for(100)
        nginx.stop()
        logged = (nginx.folder / "access.log").read_text().count("\n")
    assert load.sent == load.answers[302] + load.unanswered
    # nginx logs after it answers, so the kill may cost one line.
    assert load.answers[302] - 1 <= logged <= load.sent


@pytest.mark.needs("postgres")
def test_a_frozen_server_ends_with_a_killed_test_run(pytestconfig):
    script = (
        "from tests.support.services import Postgres\n"
        "server = Postgres().start(); server.freeze(); print(server.pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=pytestconfig.rootpath, **pipes) as run:
        processes = family(int(run.stdout.readline()))
        assert len(processes) > 1
        wait_until(lambda: all(each.status() == psutil.STATUS_STOPPED for each in processes), "the freeze")
        run.kill()
    wait_until(lambda: not any(family(each.pid) for each in processes), "the server to end")
