"""Clicks that another shortener counted. Each function runs in the caller's transaction."""

from collections.abc import Sequence

from waypost.clicks.recorder import Prepared, Recorder
from waypost.db import sql
from waypost.services import Services


async def note_imported_totals(totals: Sequence[tuple[int, int, int, int]]) -> None:
    """For new links, as (link, workspace, clicks, bot clicks), whose counts were made with these in them."""
    await sql.insert("imported_totals", ("link_id", "workspace_id", "clicks", "bot_clicks"), totals)


async def write_imported_clicks(services: Services, prepared: Prepared) -> None:
    """Record dated clicks that the links' imported totals already include, so that none counts twice.

    The link's count stays the one that its owner knows, even where some of them turn out to be bots'.
    """
    await services.part(Recorder).write(prepared)
    dated = {link_id: people for link_id, people, _, _ in prepared.counts}
    query = f"SELECT link_id, clicks FROM imported_totals WHERE link_id {sql.one_of('$1')}"
    moved = [
        (link_id, min(clicks, dated[link_id])) for link_id, clicks in await sql.fetch(query, list(dated))
    ]
    for table in "imported_totals", "link_counts":
        await sql.run_many(f"UPDATE {table} SET clicks = clicks - $2 WHERE link_id = $1", moved)
