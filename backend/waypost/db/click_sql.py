"""The SQL about clicks that differs by database."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from tortoise.connection import get_connection

from waypost.db import sql

# Characters counted between two turns of the event loop: about a tenth of a millisecond's work.
_SLICE = 6000


def is_sqlite() -> bool:
    return get_connection("default").capabilities.dialect == "sqlite"


def numbers(placeholder: str) -> str:
    """A table of one column, `value`, from a parameter that is a list of integers."""
    return f"json_each({placeholder})" if is_sqlite() else f"unnest({placeholder}::bigint[]) AS list (value)"


async def count_values(expressions: Sequence[str], source: str) -> list[Counter[int]]:
    """How often each integer expression takes each value, NULL aside, in one scan of `source`."""
    count = _count_in_sqlite if is_sqlite() else _count_in_postgres
    return await count(expressions, source)


async def _count_in_postgres(expressions: Sequence[str], source: str) -> list[Counter[int]]:
    which = " ".join(f"WHEN {each} IS NOT NULL THEN {place}" for place, each in enumerate(expressions))
    listed = ", ".join(expressions)
    sets = ", ".join(f"({each})" for each in expressions)
    query = (
        f"SELECT CASE {which} END, coalesce({listed}), count(*) FROM {source} GROUP BY GROUPING SETS ({sets})"
    )
    counters: list[Counter[int]] = [Counter() for _ in expressions]
    for place, value, count in await sql.fetch(query, pool="reports"):
        if place is not None:
            counters[place][value] = count
    return counters


async def _count_in_sqlite(expressions: Sequence[str], source: str) -> list[Counter[int]]:
    """SQLite groups only by sorting, once for each expression. Counting its lists is five times as quick."""
    lists = ", ".join(f"CAST(group_concat({each}) AS BLOB)" for each in expressions)
    [row] = await sql.fetch(f"SELECT {lists} FROM {source}", pool="reports")
    return [await _count_list(text or b"") for text in row]


async def _count_list(text: bytes) -> Counter[int]:
    counter: Counter[bytes] = Counter()
    start = 0
    while start < len(text):
        end = text.find(b",", start + _SLICE)
        end = len(text) if end < 0 else end
        counter.update(text[start:end].split(b","))
        start = end + 1
        await asyncio.sleep(0)
    return Counter({int(value): count for value, count in counter.items()})
