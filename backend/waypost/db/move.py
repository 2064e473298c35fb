"""Copying every table of the SQLite file into an empty, migrated PostgreSQL database."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, datetime
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import asyncpg

from waypost.core.errors import StartupError
from waypost.db.postgres import CONNECT_TIMEOUT

Connection = Any
# Told a table's name, the rows copied so far and the rows in all.
Watcher = Callable[[str, int, int], None]

_MIGRATIONS = "tortoise_migrations"
_COLUMNS = """
    SELECT relname, attname, atttypid::regtype::text,
           pg_get_serial_sequence(quote_ident(relname), attname)
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY relname, attnum
"""
_REFERENCES = """
    SELECT child.relname, parent.relname FROM pg_constraint
    JOIN pg_class child ON child.oid = conrelid JOIN pg_class parent ON parent.oid = confrelid
    WHERE contype = 'f' AND conrelid <> confrelid AND connamespace = current_schema()::regnamespace
"""
# A search index is a virtual table there and a plain index here, so it is not copied.
_SQLITE_TABLES = "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
# What SQLite has no type for.
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "boolean": bool,
    "date": date.fromisoformat,
    "timestamp with time zone": datetime.fromisoformat,
}
_TOTALS = ("clicks", "bot_clicks", "visitors")


async def copy_to_postgres(source: Path, url: str, watch: Watcher) -> dict[str, int]:
    """All or nothing. Gives the rows of each table, which both databases were found to agree on."""
    target = await asyncpg.connect(url, timeout=CONNECT_TIMEOUT)
    try:
        with closing(sqlite3.connect(source)) as sqlite:
            async with target.transaction():
                counts = await _Move(sqlite, target, watch).run()
        await target.execute("ANALYZE")
        return counts
    except (asyncpg.PostgresError, sqlite3.Error, OSError) as error:
        raise StartupError(f"The move failed, and SQLite is as it was: {error}") from None
    finally:
        await target.close()


class _Move:
    def __init__(self, sqlite: sqlite3.Connection, target: Connection, watch: Watcher) -> None:
        self._sqlite = sqlite
        self._target = target
        self._watch = watch
        self._copied = 0
        self._total = 0

    async def run(self) -> dict[str, int]:
        names = {name for (name,) in self._sqlite.execute(_SQLITE_TABLES)} - {_MIGRATIONS}
        columns: dict[str, list[Any]] = {}
        for table, *column in await self._target.fetch(_COLUMNS):
            columns.setdefault(table, []).append(column)
        if missing := names - columns.keys():
            raise StartupError(f"The SQLite file has a table that is not Waypost's: {min(missing)}.")
        listed = ", ".join(f'"{name}"' for name in names)
        await self._target.execute(f"LOCK TABLE {listed}")
        if await self._target.fetchval("SELECT EXISTS (SELECT FROM users UNION ALL SELECT FROM links)"):
            raise StartupError("The PostgreSQL database holds an installation already. Use an empty one.")
        await self._target.execute(f"TRUNCATE {listed}")  # migrating made a few first rows
        self._total = sum(self._ask(f'SELECT count(*) FROM "{name}"')[0] for name in names)
        order = TopologicalSorter[str](dict.fromkeys(sorted(names), ()))
        for child, parent in await self._target.fetch(_REFERENCES):
            order.add(child, parent)
        return {name: await self._copy(name, columns[name]) for name in order.static_order() if name in names}

    async def _copy(self, table: str, columns: list[Any]) -> int:
        names = [name for name, _, _ in columns]
        await self._target.copy_records_to_table(table, columns=names, records=self._rows(table, columns))
        for name, _, sequence in columns:
            if sequence:
                # SQLite remembers ids whose rows are gone, and logs and cursors may still name them.
                (given,) = self._ask("SELECT max(seq) FROM sqlite_sequence WHERE name = ?", table)
                (held,) = self._ask(f'SELECT max("{name}") FROM "{table}"')
                if (last := max(given or 0, held or 0)) > 0:
                    await self._target.execute("SELECT setval($1, $2)", sequence, last)
        sums = "".join(
            f', coalesce(sum("{name}"), 0)' for name, kind, _ in columns if name in _TOTALS and "int" in kind
        )
        question = f'SELECT count(*){sums} FROM "{table}"'
        here, there = self._ask(question), tuple(map(int, await self._target.fetchrow(question)))
        if here != there:
            raise StartupError(
                f"The move was undone: {table} adds up to {here} in SQLite but {there} in PostgreSQL."
            )
        return int(here[0])

    def _rows(self, table: str, columns: list[Any]) -> Iterator[Any]:
        conversions = [
            (n, _CONVERSIONS[kind]) for n, (_, kind, _) in enumerate(columns) if kind in _CONVERSIONS
        ]
        listed = ", ".join(f'"{table}"."{name}"' for name, _, _ in columns)
        cursor = self._sqlite.execute(f'SELECT {listed} FROM "{table}"')
        while rows := cursor.fetchmany(1 if any(kind == "bytea" for _, kind, _ in columns) else 5000):
            for row in rows:
                if conversions:
                    row = list(row)
                    for index, convert in conversions:
                        row[index] = None if row[index] is None else convert(row[index])
                yield row
            self._copied += len(rows)
            self._watch(table, self._copied, self._total)

    def _ask(self, query: str, *values: Any) -> tuple[Any, ...]:
        return tuple(self._sqlite.execute(query, values).fetchone())
