"""Bringing a database up to date, one process at a time."""

import fcntl
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg
from tortoise.connection import get_connection
from tortoise.migrations.executor import MigrationExecutor
from tortoise.migrations.schema_editor import BaseSchemaEditor, SqliteSchemaEditor

from waypost.core.errors import StartupError
from waypost.core.instants import utc_now
from waypost.core.records import DEFAULT_DOMAIN_ID
from waypost.db import postgres, sql
from waypost.db.connect import MIGRATIONS, connect, orm_config
from waypost.db.models.installation import Installation
from waypost.db.models.links import Domain
from waypost.db.sqlite import copy_database, database_file
from waypost.db.sqlite_rebuild import CarefulSqliteEditor
from waypost.discovery import discover
from waypost.settings import Settings

logger = logging.getLogger(__name__)

CANNOT_CONNECT = (*sql.OUTAGES, asyncpg.PostgresError, sqlite3.DatabaseError, ValueError)

_ADVISORY_LOCK = int.from_bytes(b"waypost")


async def migrate(settings: Settings, migrations: str = MIGRATIONS) -> None:
    async with _one_at_a_time(settings), connect(settings, migrations):
        executor = _Executor(get_connection("default"), orm_config(settings, migrations)["apps"])
        executor.loader.load_disk()
        applied = set(await executor.recorder.applied_migrations())
        if unknown := applied - set(executor.loader.disk_migrations):
            raise StartupError(
                f"The database is from a newer release of Waypost (it has migration {min(unknown).name}). "
                "Upgrade Waypost, or restore a backup."
            )
        if await executor.plan():
            if not settings.database_url:
                await _ready_sqlite(settings, has_data=bool(applied))
            await executor.migrate()
        await _add_first_rows()
        for ensure in discover("waypost.db.extras", "ensure"):
            await ensure()


@asynccontextmanager
async def _one_at_a_time(settings: Settings) -> AsyncIterator[None]:
    if settings.database_url:
        connection = await asyncpg.connect(settings.database_url, timeout=postgres.CONNECT_TIMEOUT)
        try:
            await connection.execute("SELECT pg_advisory_lock($1)", _ADVISORY_LOCK)
            yield
        finally:
            await connection.close()
    else:
        with (settings.data_dir / "migration.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


async def _ready_sqlite(settings: Settings, *, has_data: bool) -> None:
    if has_data:
        copy = settings.data_dir / f"before-migration-{utc_now():%Y%m%d-%H%M%S}.sqlite"
        copy_database(database_file(settings.data_dir), copy)
        logger.info("Copied the database to %s before migrating it", copy)
    # Rebuilding a table drops the old one, which would cascade to its children.
    await sql.fetch("PRAGMA foreign_keys = OFF")


async def _add_first_rows() -> None:
    if not await Installation.exists():
        async with sql.transaction():
            await Installation.create(id=1, identity=secrets.token_hex(16))
            # Its id is left to the database, so that PostgreSQL's sequence moves past it.
            await Domain.create(host="")
            await sql.fetch("UPDATE domains SET id = $1", DEFAULT_DOMAIN_ID)


class _Executor(MigrationExecutor):
    def _schema_editor(self, atomic: bool = True, collect_sql: bool = False) -> BaseSchemaEditor:
        editor = super()._schema_editor(atomic, collect_sql)
        if isinstance(editor, SqliteSchemaEditor):
            return CarefulSqliteEditor(self.connection, atomic=atomic, collect_sql=collect_sql)
        return editor
