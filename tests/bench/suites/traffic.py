"""Less convenient traffic, on SQLite under default settings, with every process on the server core."""

from tests.bench import clicks, peers, wrk
from tests.faults.steps import METRICS_TOKEN, metric
from tests.support.load import BROWSER_HEADERS

LINKS = peers.destinations(1000)
STRANGERS = {
    "X-Forwarded-For": "{address}",
    "User-Agent": BROWSER_HEADERS["User-Agent"].replace(".0.0.0 ", ".0.{sent}.0 "),
}
STEADY_SECONDS = 30


def run(bench):
    with peers.waypost(bench, LINKS, {"WAYPOST_METRICS_TOKEN": METRICS_TOKEN}) as peer:
        counted = {
            "1,000 links": clicks.measure(bench, peer, peer.paths),
            "One hot link": clicks.measure(bench, peer, peer.paths[:1]),
            "A new connection for each": clicks.measure(
                bench, peer, peer.paths, headers={"Connection": "close"}
            ),
            "A new address and user agent for each": clicks.measure(
                bench, peer, peer.paths, headers=STRANGERS
            ),
        }
        floods = {
            "Unknown aliases, from many addresses": wrk.run(
                bench, peer.url, ["/x{n}"], status=404, headers=STRANGERS
            ),
            "Unknown aliases, from one": wrk.run(bench, peer.url, ["/y{n}"], status=404),
        }
        steady, age = steady_rate(bench, peer, counted["1,000 links"].rate)

    bench.table(
        ["Traffic", "Answers/s", "p99 ms", "Recorded/s, with drain"],
        [
            *([name, r.redirects.rate, r.redirects.p99_ms, r.rate] for name, r in counted.items()),
            *([name, r.rate, r.p99_ms, None] for name, r in floods.items()),
            [
                f"Steady for {STEADY_SECONDS} s, backlog {age:.1f} s at its end",
                steady.rate,
                steady.p99_ms,
                None,
            ],
        ],
    )
    recorded = min(100 * result.recorded / result.redirects.answered for result in counted.values())
    bench.target("Answered clicks that were recorded", recorded, at_least=100, at_most=100, unit="%")


def steady_rate(bench, peer, rate):
    """The first of falling rates after which the oldest waiting click is under 2 s old."""
    while True:
        rate, before = 0.8 * rate, peer.recorded()
        result = wrk.run(bench, peer.url, peer.paths, seconds=STEADY_SECONDS, rate=rate)
        age = metric(peer, "journal_backlog_age_seconds")
        clicks.wait_for_drain(peer, before + result.answered)
        if age < 2:
            return result, age
