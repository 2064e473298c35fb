"""What each cache tier is worth, over 1,000 links, and how soon an edit and a click show.

PostgreSQL and Redis share the server core. With the memory tier off, concurrent look-ups still share queries.
"""

import time
from contextlib import contextmanager

from tests.bench import clicks, peers
from tests.faults.steps import METRICS_TOKEN, create, location, metric, update
from tests.support.processes import wait_until
from tests.support.services import Postgres, Redis

LINKS = peers.destinations(1000)
READS = 'lookups_total{tier="primary"}'
NO_MEMORY = {"WAYPOST_MEMORY_CACHE_MB": "0"}


def run(bench):
    with peers.baseline(bench, LINKS) as peer:
        baseline = clicks.measure(bench, peer, peer.paths).redirects
    results = {}
    with stores(bench) as (postgres, redis):
        for name, env in {
            "SQLite, no cache": NO_MEMORY,
            "PostgreSQL, no cache": postgres() | NO_MEMORY,
            "PostgreSQL, Redis alone": postgres() | redis | NO_MEMORY,
            "PostgreSQL, all tiers": postgres() | redis,
        }.items():
            with peers.waypost(bench, LINKS, env | {"WAYPOST_METRICS_TOKEN": METRICS_TOKEN}) as peer:
                results[name] = clicks.measure(bench, peer, peer.paths), int(metric(peer, READS))
        for name, env in {"without Redis": postgres(), "with Redis": postgres() | redis}.items():
            time_news(bench, name, env)

    bench.table(
        ["Tiers", "Redirects/s", "p99 ms", "Database reads, with warm-up", "Answered", "Recorded"],
        [
            [name, r.redirects.rate, r.redirects.p99_ms, reads, r.redirects.answered, r.recorded]
            for name, (r, reads) in results.items()
        ],
    )
    bench.figure("The baseline's cached redirects", baseline.rate, unit="/s")
    for name, target in (("SQLite, no cache", 1), ("PostgreSQL, no cache", 0.4)):
        bench.target(
            f"{name}, against those", results[name][0].redirects.rate / baseline.rate, at_least=target
        )
    recorded = min(100 * result.recorded / result.redirects.answered for result, _ in results.values())
    bench.target("Answered clicks that were recorded", recorded, at_least=100, at_most=100, unit="%")


@contextmanager
def stores(bench, **redis_settings):
    """A function that gives the setting for a new database, and the setting for Redis."""
    with (
        Postgres(durable=True, cpu=bench.server_cpu) as postgres,
        Redis(cpu=bench.server_cpu, settings=redis_settings) as redis,
    ):
        yield lambda: {"WAYPOST_DATABASE_URL": postgres.create_database()}, {"WAYPOST_REDIS_URL": redis.url}


def time_news(bench, name, env):
    env = env | {"WAYPOST_SECRET_KEY": "one secret for both nodes"}
    with peers.waypost(bench, env=env) as editor, peers.Waypost(editor.data_dir / "other", env) as other:
        link, edits, counts = create(editor, "a"), [], []
        for number in range(20):
            destination, before = f"https://example.com/{number}", editor.recorded()
            location(other, "a")
            counts.append(seconds_until(lambda before=before: editor.recorded() > before))
            time.sleep(0.013 * number)  # so that edits fall at every point between two reads of the log
            update(editor, link, destination=destination)
            edits.append(
                seconds_until(lambda to=destination: other.http.head("/a").headers["location"] == to)
            )
    bench.target(f"Slowest of 20 edits to reach another node, {name}", max(edits), at_most=1, unit=" s")
    bench.target(f"Slowest of 20 clicks to be counted, {name}", max(counts), at_most=2, unit=" s")


def seconds_until(condition):
    started = time.monotonic()
    wait_until(condition, "the news", interval=0.005)
    return time.monotonic() - started
