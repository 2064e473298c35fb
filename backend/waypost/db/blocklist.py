"""Reading the blocklist, which every process keeps in memory."""

from waypost.db import sql


async def read_blocked_hosts() -> frozenset[str]:
    rows = await sql.fetch("SELECT host FROM blocked_hosts WHERE NOT is_removed", pool="redirects")
    return frozenset(row[0] for row in rows)
