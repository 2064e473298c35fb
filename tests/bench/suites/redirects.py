"""Cached redirects over 1,000 links, from 50 connections with a browser's headers, under default settings."""

from tests.bench import clicks, peers, wrk
from tests.bench.harness import InvalidRun

LINKS = peers.destinations(1000)


def run(bench):
    bench.note(peers.Baseline.PLACEMENT)
    nginx = measure_nginx(bench)
    baseline = measure(bench, peers.baseline)
    unpinned = measure(bench, peers.baseline, pin_stores=False)
    waypost = measure(bench, peers.waypost)

    bench.table(
        ["Server", "Redirects/s", "p50 ms", "p99 ms", "Answered", "Recorded", "Recorded/s, with drain"],
        [
            ["Waypost", *figures(waypost.redirects), waypost.recorded, waypost.rate],
            ["nginx", *figures(nginx), None, None],
            ["Baseline", *figures(baseline.redirects), baseline.recorded, baseline.rate],
            ["Baseline, stores unpinned", *figures(unpinned.redirects), unpinned.recorded, unpinned.rate],
        ],
    )
    redirects = waypost.redirects
    bench.target("Redirects/s against nginx", redirects.rate / nginx.rate, at_least=0.45)
    bench.target("Redirects/s against the baseline", redirects.rate / baseline.redirects.rate, at_least=7)
    bench.figure("  with its stores unpinned", redirects.rate / unpinned.redirects.rate)
    bench.target("Recorded clicks/s against the baseline", waypost.rate / baseline.rate, at_least=3)
    bench.figure("  with its stores unpinned", waypost.rate / unpinned.rate)
    share = 100 * waypost.recorded / redirects.answered
    bench.target("Answered clicks that were recorded", share, at_least=100, at_most=100, unit="%")


def figures(result):
    return result.rate, result.p50_ms, result.p99_ms, result.answered


def measure(bench, start, **options):
    with start(bench, LINKS, **options) as peer:
        result = clicks.measure(bench, peer, peer.paths)
        peers.check_destinations(peer, LINKS)
    return result


def measure_nginx(bench):
    with peers.nginx(bench, LINKS) as peer:
        peers.check_destinations(peer, LINKS)
        result = wrk.run(bench, peer.url, peer.paths, status=None)
        peer.stop()
        if (statuses := peer.logged_statuses()) != {302: len(LINKS) + result.answered}:
            raise InvalidRun(f"nginx answered {result.answered:,} requests, and logged {dict(statuses)}.")
    return result
