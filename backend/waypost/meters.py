"""Counters in memory that a node's processes share, each writing to a row of its own.

Adding to one costs a redirect some 50 ns, and any process can read the node's totals.
"""

import mmap
from bisect import bisect_left

from waypost.core.instants import SECOND, now_micros

# Upper bounds, in microseconds.
LATENCY_BUCKETS = (50, 100, 250, 1_000, 2_500, 10_000, 25_000, 50_000, 100_000, 500_000, 2_000_000)

(
    MEMORY_HITS,
    REDIS_HITS,
    REPLICA_READS,
    PRIMARY_READS,
    STALE_HITS,
    SLOWED_LOOKUPS,
    CLICKS_JOURNALED,
    CLICKS_DROPPED,
    CLICKS_DRAINED,
    CLICKS_UNRECORDABLE,
    BACKLOG_BYTES,
    BACKLOG_SINCE,
    DATABASE_DOWN,
    REDIS_DOWN,
    REPLICA_DOWN,
    UNTRUSTED_FORWARDS,
    LATENCY_SUM,
    LATENCY_FIRST_BUCKET,
) = range(18)
_WIDTH = LATENCY_FIRST_BUCKET + len(LATENCY_BUCKETS) + 1


class Meters:
    """Make it before forking. A process that replaces a dead one takes its row, so totals never fall."""

    def __init__(self, rows: int = 1) -> None:
        self._all = memoryview(mmap.mmap(-1, rows * _WIDTH * 8)).cast("q")
        self.use_row(0)

    def use_row(self, row: int) -> None:
        self.mine = self._all[row * _WIDTH : (row + 1) * _WIDTH]

    def total(self, meter: int) -> int:
        return sum(self._all[meter::_WIDTH])

    def backlog_seconds(self) -> float:
        since = self.total(BACKLOG_SINCE)
        return (now_micros() - since) / SECOND if since else 0

    def time_answers(self, micros: int, count: int = 1) -> None:
        mine = self.mine
        mine[LATENCY_SUM] += micros * count
        mine[LATENCY_FIRST_BUCKET + bisect_left(LATENCY_BUCKETS, micros)] += count
