"""Measures a server's redirects together with the recording of their clicks."""

import time
from dataclasses import dataclass

from tests.bench import wrk
from tests.bench.harness import InvalidRun

WARM_UP_SECONDS = 2
GIVE_UP_SECONDS = 20  # With no progress for this long, the remaining clicks count as lost.


@dataclass(frozen=True)
class Result:
    redirects: wrk.Result
    recorded: int
    seconds: float  # From the first request until the last click was seen recorded.

    @property
    def rate(self):
        return self.recorded / self.seconds


def measure(bench, peer, paths, **options):
    """Warms the peer up, and then measures it. `options` go to `wrk.run`."""
    warm_up = _load(bench, peer, paths, **options | {"seconds": WARM_UP_SECONDS})
    if warm_up.recorded != warm_up.redirects.answered:
        raise InvalidRun(
            f"while warming up, {peer.url} answered {warm_up.redirects.answered:,} clicks "
            f"and recorded {warm_up.recorded:,}."
        )
    return _load(bench, peer, paths, **options)


def _load(bench, peer, paths, **options):
    before = peer.recorded()
    redirects = wrk.run(bench, peer.url, paths, **options)
    count, seen = wait_for_drain(peer, before + redirects.answered)
    return Result(redirects, count - before, seen - redirects.started)


def wait_for_drain(peer, goal):
    """Returns the final count, and when it was first seen.

    Counting takes the server's core away from the drain, so it asks seldom until the end is near.
    """
    count, seen, pause = peer.recorded(), time.monotonic(), 0.25
    while count < goal and time.monotonic() - seen < GIVE_UP_SECONDS:
        time.sleep(pause)
        latest, now = peer.recorded(), time.monotonic()
        if latest > count:
            remaining = (goal - latest) * (now - seen) / (latest - count)
            count, seen, pause = latest, now, min(max(remaining / 2, 0.25), 5)
    return count, seen
