"""The 30-day dashboard through GraphQL, over 90 days of clicks on Zipf-distributed links.

BENCH_CLICKS (default 10,000,000) and BENCH_LINKS (100,000) set the size, and BENCH_DATABASES the databases
(sqlite,postgres). The smaller set has a tenth of the clicks. The database shares Waypost's core.
"""

import os
import statistics
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.bench import clicks, data_sets, peers, wrk
from tests.bench.harness import InvalidRun
from waypost.core.days import date_of
from waypost.core.dimensions import CODES, KEY_STEP, OF_BOTS, Dimension

CLICKS = int(os.environ.get("BENCH_CLICKS", 10_000_000))
LINKS = int(os.environ.get("BENCH_LINKS", 100_000))
_CHOSEN = tuple(os.environ.get("BENCH_DATABASES", "sqlite,postgres").split(","))
DATABASES = [each for each in data_sets.DATABASES if each.lower().startswith(_CHOSEN)]
# Each keeps about a third of the clicks. Rollups help with a country; any other filter has only raw rows.
COUNTRY, DEVICE = (Dimension.COUNTRY, "US"), (Dimension.DEVICE, "Desktop")
REDIRECTS_A_SECOND = 1000

# The bundled place data has no regions or cities, so a dashboard does not ask for them.
PANELS = [each for each in Dimension if each not in (Dimension.REGION, Dimension.CITY)]
FIGURES = "clicks visitors qrScans botClicks series { start clicks visitors }"
DASHBOARD = "query($input: AnalyticsInput!) { analytics(input: $input) { %s } }" % " ".join(  # noqa: UP031
    [
        f"{FIGURES} previous {{ {FIGURES} }} weekdayHours importedClicks incompleteBefore",
        *(f"{each.name}: breakdown(dimension: {each.name}) {{ value label clicks }}" for each in PANELS),
    ]
)
EVERY_DIMENSION = {
    "X-Forwarded-For": "{address}",
    "Referer": "https://t.co/abc",
    "User-Agent": "Mozilla/5.0 (Linux; Android 14; SM-S918B Build/UP1A.{sent}) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36",
}


def run(bench):
    with peers.baseline(bench, peers.destinations(1000)) as peer:
        baseline = clicks.measure(bench, peer, peer.paths, headers=EVERY_DIMENSION).rate
    rows = [["The baseline's recorded clicks/s", *[baseline] * len(DATABASES)]]
    figures = [measure(bench, database, baseline) for database in DATABASES]
    rows += [[name, *(each[name] for each in figures)] for name in figures[0]]
    bench.table([f"{CLICKS:,} clicks, {LINKS:,} links", *DATABASES], rows)


def measure(bench, database, baseline):
    with data_sets.serving(database, CLICKS // 10, LINKS, bench.server_cpu) as peer:
        small = Dashboard(peer).time(9)
    with data_sets.serving(database, CLICKS, LINKS, bench.server_cpu) as peer:
        disk = peer.click_bytes() / CLICKS
        whole, filtered = Dashboard(peer), Dashboard(peer, COUNTRY)
        whole_ms, filtered_ms = whole.time(9), filtered.time(3)
        raw_ms, filtered_raw_ms = whole.time_from_raw_rows(), filtered.time_from_raw_rows()
        by_device = Dashboard(peer, DEVICE)
        device_ms, device_raw_ms = by_device.time(3), by_device.time_from_raw_rows()
        paths = plain_paths(peer)
        quiet = p99(bench, peer, paths, [])
        busy, busy_unfiltered = p99(bench, peer, paths, [whole, filtered]), p99(bench, peer, paths, [whole])
        marked = [f"{path}?qr&utm_source=poster&utm_medium=print&utm_campaign=spring" for path in paths]
        recording = clicks.measure(bench, peer, marked, headers=EVERY_DIMENSION)
        if recording.recorded != recording.redirects.answered:
            raise InvalidRun(
                f"{recording.recorded:,} of {recording.redirects.answered:,} clicks were recorded."
            )

    bench.target(f"{database}: dashboard against a raw scan a panel", raw_ms / whole_ms, at_least=50)
    bench.target("  its time against a tenth of the clicks", whole_ms / small, at_most=3)
    bench.target("  one country, against a raw scan a panel", filtered_raw_ms / filtered_ms, at_least=5)
    bench.figure("  one device, against a raw scan a panel", device_raw_ms / device_ms)
    bench.target("  redirect p99 under both dashboards, against quiet", busy / quiet, at_most=3)
    bench.figure("  redirect p99 under the unfiltered one alone", busy_unfiltered / quiet)
    bench.target("  recorded clicks/s against the baseline", recording.rate / baseline, at_least=2)
    bench.target("  disk a click", disk, at_most=200, unit=" B")
    return {
        "Recorded clicks/s, each a new visitor, redirects included": recording.rate,
        "Dashboard at a tenth of the clicks, ms": small,
        "Dashboard, ms": whole_ms,
        "  from raw rows, ms": raw_ms,
        "Dashboard for one country, ms": filtered_ms,
        "  that country from raw rows, ms": filtered_raw_ms,
        "Dashboard for one device, ms": device_ms,
        "  that device from raw rows, ms": device_raw_ms,
        f"Redirect p99 at {REDIRECTS_A_SECOND:,}/s, ms": quiet,
        "  under both dashboards in turn, without pause": busy,
        "  under the unfiltered one, without pause": busy_unfiltered,
    }


class Dashboard:
    def __init__(self, peer, only=None):
        self.peer, self.only = peer, only
        [(self.last,)] = peer.sql("SELECT max(day) FROM click_rollups WHERE workspace_id = 1")
        filters = [{"dimension": only[0].name, "values": [only[1]]}] if only else []
        self.input = {"from": str(date_of(self.last - 29)), "to": str(date_of(self.last)), "filters": filters}

    def ask(self):
        return self.peer.graphql(DASHBOARD, {"input": self.input}, self.peer.key)["analytics"]

    def time(self, runs):
        """The median, after one run that warms the caches of the disk and the database."""
        self.ask()
        return statistics.median(data_sets.timed(self.ask)[0] for _ in range(runs))

    def time_from_raw_rows(self):
        """One query a panel, with the same indexes and no API around it. Both must give the same figures."""
        where = "workspace_id = 1"
        if self.only:
            dimension, value = self.only
            key = f"id * {KEY_STEP} + dimension FROM click_values WHERE dimension = {CODES[dimension]}"
            [(key,)] = self.peer.sql(f"SELECT {key} AND value = '{value}'")
            where += f" AND {dimension.value} = {key}"
        now = f"FROM clicks WHERE {where} AND day BETWEEN {self.last - 29} AND {self.last}"
        before = f"FROM clicks WHERE {where} AND day BETWEEN {self.last - 59} AND {self.last - 30}"
        by_day = "SELECT day, count(*) - sum(is_bot), sum(is_first), count(channel), sum(is_bot)"
        queries = {
            "series": f"{by_day} {now} GROUP BY 1 ORDER BY 1",
            "previous": f"{by_day} {before} GROUP BY 1 ORDER BY 1",
            "weekdayHours": f"SELECT day % 7, hour, count(*) {now} AND is_bot = 0 GROUP BY 1, 2",
        }
        for each in PANELS:
            top = f"AND is_bot = {int(each in OF_BOTS)} GROUP BY 1 ORDER BY 2 DESC LIMIT 10"
            queries[each.name] = f"SELECT {each.value}, count(*) {now} {top}"
        took, found = self.peer.timed_sql(queries.values())
        self.check(dict(zip(queries, found, strict=True)))
        return took

    def check(self, found):
        report = self.ask()
        pairs = [(report, found["series"]), (report["previous"], found["previous"])]
        for period, rows in pairs:
            days = [(point["clicks"], point["visitors"]) for point in period["series"] if point["clicks"]]
            if days != [row[1:3] for row in rows if row[1]]:
                raise InvalidRun("the dashboard's series differs from the raw rows'.")
        for each in PANELS:
            shown = [row["clicks"] for row in report[each.name] if row["value"] != "(other)"]
            if shown[:10] != [count for _, count in found[each.name]]:
                raise InvalidRun(f"the dashboard's {each.name} differs from the raw rows'.")


def plain_paths(peer):
    query = """query($after: String) {
        links(first: 500, after: $after) { nodes { slug tags } pageInfo { endCursor } }
    }"""
    paths, after = [], None
    for _ in range(2):
        page = peer.graphql(query, {"after": after}, peer.key)["links"]
        paths += [f"/{link['slug']}" for link in page["nodes"] if {"product", "journal"} & {*link["tags"]}]
        after = page["pageInfo"]["endCursor"]
    return paths


def p99(bench, peer, paths, dashboards):
    stop = threading.Event()

    def ask_without_pause():
        os.sched_setaffinity(0, {bench.load_cpu})
        while dashboards and not stop.is_set():
            for dashboard in dashboards:
                dashboard.ask()

    before = peer.recorded()
    warm_up = wrk.run(bench, peer.url, paths, connections=10, seconds=2, rate=2 * REDIRECTS_A_SECOND)
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask_without_pause)
        try:
            result = wrk.run(bench, peer.url, paths, connections=10, rate=REDIRECTS_A_SECOND)
        finally:
            stop.set()
        asking.result()
    clicks.wait_for_drain(peer, before + warm_up.answered + result.answered)
    return result.p99_ms
