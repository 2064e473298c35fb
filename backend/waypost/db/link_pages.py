"""Reading one page of a filtered, sorted list of links, in time that hardly grows with the list.

There are two ways. Walking the sort order until the page is full is quick if many links match. Starting from
a filter's own index, and sorting what it gives, is quick if few do. Neither database's planner can tell which
it is for a search, so a sample of the next links decides.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from waypost.db import link_search, sql
from waypost.db.dialect import Record

SAMPLE = 1000
LONGEST_WALK = 40_000
# The share of links that must match for a walk to be quicker. By date it reads rows in order, which is cheap.
_DENSE_BY_DATE, _DENSE_BY_COUNT = 0.003, 0.012

# Takes a value, and gives the placeholder for it.
Bind = Callable[[Any], str]
Query = Callable[[Bind], str]


@dataclass(frozen=True)
class Filter:
    # True of each matching row of `links`.
    condition: Callable[[Bind], str]
    # A query for the `id` of every link that might match, if an index can give them.
    candidates: Query | None = None
    # Or else, the start of a word that the search index can find them by.
    prefix: str | None = None


@dataclass(frozen=True)
class Order:
    """By `created_at`, or by a column of link_counts; then by id."""

    column: str
    descending: bool


class Pager:
    def __init__(
        self, workspace_id: int, mark: str, shelf: Filter, order: Order, after: Sequence[int] | None
    ) -> None:
        """`shelf` is the condition of one of the partial indexes. `mark` is a word of all the links."""
        self._workspace_id, self._mark, self._shelf, self._after = workspace_id, mark, shelf, after
        self._by_date = order.column == "created_at"
        self._table = "links" if self._by_date else "link_counts"
        self._key = f"{self._table}.{order.column}, {self._table}.{'id' if self._by_date else 'link_id'}"
        self._sorted = "ORDER BY 1 DESC, 2 DESC" if order.descending else "ORDER BY 1, 2"
        self._later, self._not_later = ("<", ">=") if order.descending else (">", "<=")

    async def page(self, filters: Sequence[Filter], size: int) -> list[Record]:
        """The sort value and id of each link."""
        # By date, the shelf's own index is the one that is walked.
        tests = [*filters] if self._by_date else [*filters, self._shelf]
        if not any(test.candidates or test.prefix for test in tests):
            return await self._walk(tests, size)
        sample = await self._sample(tests)
        if sample[0] < SAMPLE:
            return await self._walk(tests, size, await self._position(SAMPLE))
        if sample[1] >= SAMPLE * (_DENSE_BY_DATE if self._by_date else _DENSE_BY_COUNT):
            reach = min(LONGEST_WALK, 3 * size * SAMPLE // sample[1])
            end = await self._position(reach)
            rows = await self._walk(tests, size, end)
            if len(rows) == size or end is None:
                return rows
        candidates = self._candidates(dict(zip(tests, sample[2:], strict=True)))
        if not self._by_date:
            # Counts are narrow rows, so it pays to sort by them first, and test only the leading links.
            rows = await self._from_index(self._leading(candidates, 4 * size), tests, size)
            if len(rows) == size:
                return rows
        return await self._from_index(candidates, tests, size)

    async def _sample(self, tests: Sequence[Filter]) -> Record:
        """Of the next links: their number, how many match, and how many pass each test."""

        def query(bind: Bind) -> str:
            conditions = [f"({test.condition(bind)})" for test in tests]
            counts = [f"count(*) FILTER (WHERE {each})" for each in (" AND ".join(conditions), *conditions)]
            window = f"SELECT {self._key} AS id FROM {self._table} WHERE {self._range(bind)} {self._sorted}"
            return f"""
                SELECT count(*), {", ".join(counts)}
                FROM ({window} LIMIT {SAMPLE}) AS sample CROSS JOIN links WHERE links.id = sample.id
            """

        return (await fetch_bound(query))[0]

    async def _position(self, distance: int) -> Record | None:
        rows = await fetch_bound(
            lambda bind: (
                f"SELECT {self._key} FROM {self._table} WHERE {self._range(bind)} {self._sorted} "
                f"LIMIT 1 OFFSET {bind(distance)}"
            )
        )
        return rows[0] if rows else None

    async def _walk(self, tests: Sequence[Filter], size: int, end: Record | None = None) -> list[Record]:
        def query(bind: Bind) -> str:
            conditions = [self._range(bind), *(f"({test.condition(bind)})" for test in tests)]
            if end:
                conditions.append(f"({self._key}) {self._not_later} ({bind(end[0])}, {bind(end[1])})")
            source = "links WHERE" if self._by_date else "link_counts CROSS JOIN links WHERE id = link_id AND"
            return f"SELECT {self._key} FROM {source} {' AND '.join(conditions)} {self._sorted} LIMIT {size}"

        return await fetch_bound(query)

    def _candidates(self, hits: Mapping[Filter, int]) -> Query:
        """From the index of the filter that the fewest of the sample passed."""
        indexed = [test for test in hits if test.candidates or test.prefix]
        rarest = min(indexed, key=lambda test: (hits[test], not test.prefix))
        # The search index would read every link of a common word, so such words are only tested for.
        rare = max(hits[rarest], SAMPLE // 20)
        words = link_search.all_of(self._mark, [t.prefix for t in indexed if t.prefix and hits[t] <= rare])
        return rarest.candidates or (lambda bind: link_search.matching(bind(words)))

    def _leading(self, candidates: Query, count: int) -> Query:
        return lambda bind: (
            f"""
            SELECT link_id AS id FROM (
                WITH counted AS MATERIALIZED (
                    SELECT {self._key} FROM ({candidates(bind)}) AS candidates CROSS JOIN link_counts
                    WHERE link_id = candidates.id AND {self._range(bind)}
                ) SELECT * FROM counted {self._sorted} LIMIT {count}
            ) AS leaders
        """
        )

    async def _from_index(self, candidates: Query, tests: Sequence[Filter], size: int) -> list[Record]:
        def query(bind: Bind) -> str:
            conditions = [self._range(bind), *(f"({test.condition(bind)})" for test in tests)]
            counts = "WHERE" if self._by_date else "CROSS JOIN link_counts WHERE link_id = links.id AND"
            # Materialised, or a planner would be tempted by the limit to walk after all.
            return f"""
                SELECT * FROM (
                    WITH found AS MATERIALIZED (
                        SELECT {self._key} FROM ({candidates(bind)}) AS candidates CROSS JOIN links {counts}
                        links.id = candidates.id AND {" AND ".join(conditions)}
                    ) SELECT * FROM found
                ) AS found {self._sorted} LIMIT {size}
            """

        return await fetch_bound(query)

    def _range(self, bind: Bind) -> str:
        conditions = [f"{self._table}.workspace_id = {bind(self._workspace_id)}"]
        if self._by_date:
            conditions.append(self._shelf.condition(bind))
        if self._after:
            conditions.append(f"({self._key}) {self._later} ({bind(self._after[0])}, {bind(self._after[1])})")
        return " AND ".join(conditions)


async def fetch_bound(query: Query, pool: sql.Pool = "default") -> list[Record]:
    values: list[Any] = []

    def bind(value: Any) -> str:
        values.append(value)
        return f"${len(values)}"

    # On SQLite, only a statement that begins with SELECT is spared waiting behind a writer.
    return await sql.fetch(query(bind), *values, pool=pool)
