"""Moving recorded clicks to the days and hours of a workspace's new time zone.

Each step moves some raw rows and their counts together, so reports add up throughout. Days whose raw
rows are gone keep their old cut.
"""

from collections.abc import Collection

from waypost.clicks import raw
from waypost.clicks.rollups import change_rollups, negated, tally_rows
from waypost.core.days import day_and_hour
from waypost.db import sql

_ROWS_A_STEP = 5000
_IDS_A_STEP = 100_000


async def time_zones(workspace_ids: Collection[int]) -> dict[int, str]:
    """Of those workspaces that exist."""
    query = f"SELECT id, time_zone FROM workspaces WHERE id {sql.one_of('$1')}"
    rows = await sql.fetch(query, [each for each in workspace_ids if 0 < each < 2**31])
    return dict(rows)


async def schedule_recut(workspace_id: int, after_id: int, through_id: int) -> None:
    """The caller has taken its turn."""
    query = """
        INSERT INTO recuts (workspace_id, after_id, through_id) VALUES ($1, $2, $3)
        ON CONFLICT (workspace_id) DO UPDATE SET through_id = $3,
            after_id = CASE WHEN recuts.after_id < $2 THEN recuts.after_id ELSE $2 END
    """
    await sql.fetch(query, workspace_id, after_id, through_id)


async def recut_some() -> bool:
    """One step, for the workspace that has least left to do. True if there was one."""
    find = "SELECT workspace_id, after_id, through_id FROM recuts ORDER BY through_id - after_id LIMIT 1"
    if not await sql.fetch(find):
        return False
    async with sql.transaction():
        first_raw_day = (await raw.take_turn(revising=True)).first_raw_day
        for workspace_id, after_id, through_id in await sql.fetch(find):
            end = await _end_of_step(workspace_id, after_id, through_id)
            for zone in (await time_zones([workspace_id])).values():
                span = raw.in_id_span(workspace_id, after_id, end)
                await _move(await sql.fetch(f"{raw.SELECT} WHERE {span} AND +day >= $1", first_raw_day), zone)
            await sql.fetch("UPDATE recuts SET after_id = $2 WHERE workspace_id = $1", workspace_id, end)
            await sql.fetch("DELETE FROM recuts WHERE after_id >= through_id")
    return True


async def _end_of_step(workspace_id: int, after_id: int, through_id: int) -> int:
    [(next_id,)] = await sql.fetch("SELECT min(id) FROM clicks WHERE id > $1", after_id)
    end: int = min(through_id, (next_id or through_id) + _IDS_A_STEP)
    span = raw.in_id_span(workspace_id, after_id, end)
    rows = await sql.fetch(f"SELECT id FROM clicks WHERE {span} ORDER BY id LIMIT 1 OFFSET {_ROWS_A_STEP}")
    return rows[0][0] if rows else end


async def _move(rows: list[raw.Row], zone: str) -> None:
    before, after = [], []
    for row in rows:
        day, hour = day_and_hour(zone, row[raw.AT])
        if (day, hour) != (row[raw.DAY], row[raw.HOUR]):
            before.append(row)
            after.append((row[raw.WORKSPACE], day, row[raw.LINK], hour, *row[raw.HOUR + 1 :]))
    moves = [(row[raw.ID], row[raw.DAY], row[raw.HOUR]) for row in after]
    await sql.run_many("UPDATE clicks SET day = $2, hour = $3 WHERE id = $1", moves)
    await change_rollups(tally_rows(after), negated(tally_rows(before)))
