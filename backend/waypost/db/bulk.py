"""Settings for a process that writes large batches."""

from tortoise.connection import get_connection

from waypost.db import sql


async def make_room_for_batches() -> None:
    """SQLite writes a page several times over if a transaction changes more than its cache holds."""
    if get_connection("default").capabilities.dialect == "sqlite":
        await sql.fetch("PRAGMA cache_size = -64000")
