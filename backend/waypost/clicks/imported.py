"""Clicks that another shortener counted. Each function runs in the caller's transaction."""

from collections.abc import Sequence

from waypost.clicks import raw
from waypost.clicks.recorder import Prepared, Recorder
from waypost.db import sql
from waypost.services import Services

_SET_TOTAL = """
    INSERT INTO imported_totals (link_id, workspace_id, clicks) VALUES ($1, $2, $3)
    ON CONFLICT (link_id) DO UPDATE SET clicks = excluded.clicks
"""


async def set_imported_totals(totals: Sequence[tuple[int, int, int]]) -> None:
    """Give links, as (link, workspace, clicks), a count with no dates, in place of any that they had."""
    if not totals:
        return
    await raw.take_turn()
    earlier = await _imported_totals([link_id for link_id, _, _ in totals])
    changed = [total for total in totals if total[2] != earlier.get(total[0], 0)]
    await sql.run_many(_SET_TOTAL, changed)
    changes = [(link_id, clicks - earlier.get(link_id, 0)) for link_id, _, clicks in changed]
    await sql.run_many("UPDATE link_counts SET clicks = clicks + $2 WHERE link_id = $1", changes)


async def write_imported_clicks(services: Services, prepared: Prepared) -> None:
    """Record dated clicks that the links' imported totals already include, so that none counts twice.

    Those that turn out to be bots' leave the total too, and join the link's bot clicks.
    """
    await services.part(Recorder).write(prepared)
    dated = {link_id: people + bots for link_id, people, bots, _ in prepared.counts}
    totals = await _imported_totals(list(dated))
    await set_imported_totals([(link, 0, max(0, clicks - dated[link])) for link, clicks in totals.items()])


async def _imported_totals(link_ids: list[int]) -> dict[int, int]:
    query = f"SELECT link_id, clicks FROM imported_totals WHERE link_id {sql.one_of('$1')}"
    return dict(await sql.fetch(query, link_ids))
