"""Recorded clicks in readable form, and following new ones as they are recorded."""

from collections.abc import Sequence
from typing import NamedTuple

from waypost.clicks import raw
from waypost.clicks.values import texts_of
from waypost.core.dimensions import TEXTUAL, Dimension
from waypost.db import sql

_IDS_A_READ = 50_000


class RecordedClick(NamedTuple):
    id: int
    at: int
    link_id: int
    is_bot: bool
    # It is its visitor's first click on this link on this day.
    is_first: bool
    # Every dimension but LINK, with None where it is unknown.
    values: dict[Dimension, str | None]


async def readable(rows: Sequence[raw.Row]) -> list[RecordedClick]:
    texts = await texts_of({key for row in rows for key in row[raw.KEYS : raw.IS_FIRST] if key})
    return [
        RecordedClick(
            *(row[raw.ID], row[raw.AT], row[raw.LINK], bool(row[raw.IS_BOT]), bool(row[raw.IS_FIRST])),
            dict(zip(TEXTUAL, map(texts.get, row[raw.KEYS : raw.IS_FIRST]), strict=True)),
        )
        for row in rows
    ]


async def cursor_for_now() -> int:
    return (await raw.read_state()).last_click_id


async def clicks_after(workspace_id: int, cursor: int, most: int) -> tuple[list[RecordedClick], int]:
    """The next clicks, imported ones aside, and the cursor to go on from. It never skips one.

    There may be none though more are to come: the end is reached when the cursor stays where it was.
    """
    through = min(await cursor_for_now(), cursor + _IDS_A_READ)
    query = f"{raw.SELECT} WHERE {raw.in_id_span(workspace_id, cursor, through)} AND is_imported = 0"
    rows = await sql.fetch(f"{query} ORDER BY id LIMIT $1", most, pool="reports")
    return await readable(rows), rows[-1][raw.ID] if len(rows) == most else through
