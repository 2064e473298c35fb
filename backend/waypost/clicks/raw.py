"""The table of raw clicks: its rows, its lock, and reading it in bounded pieces."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from waypost.core.dimensions import TEXTUAL
from waypost.db import sql

# A row is a plain sequence in this order, since millions are made. Each textual dimension holds a key.
Row = Sequence[Any]
COLUMNS = (
    *("workspace_id", "day", "link_id", "hour", "is_bot", "at", "visitor", "is_imported"),
    *(dimension.value for dimension in TEXTUAL),
    *("is_first", "id"),
)
WORKSPACE, DAY, LINK, HOUR, IS_BOT, AT, VISITOR, IS_IMPORTED, KEYS = range(9)
COUNTRY, CHANNEL, BOT, IS_FIRST, ID = map(COLUMNS.index, ("country", "channel", "bot", "is_first", "id"))
SELECT = f"SELECT {', '.join(COLUMNS)} FROM clicks"

# Always true, but it lets the index go on to the link.
PEOPLE_OR_BOTS = "is_bot IN (0, 1)"

PAGE = 2000


class State(NamedTuple):
    last_click_id: int
    first_raw_day: int
    revision: int


async def read_state() -> State:
    return State(*(await sql.fetch(f"SELECT {', '.join(State._fields)} FROM click_state", pool="reports"))[0])


async def take_turn(new_clicks: int = 0, *, revising: bool = False) -> State:
    """Call it in a transaction before writing clicks or rollups: it holds one row's lock until the commit.

    So writers take turns on every database. Click ids commit in order, and a rollup that was read is
    still the same when it is written back.
    """
    query = f"""
        UPDATE click_state SET last_click_id = last_click_id + $1, revision = revision + $2
        RETURNING {", ".join(State._fields)}
    """
    return State(*(await sql.fetch(query, new_clicks, int(revising)))[0])


def among(column: str, numbers: Iterable[int]) -> str:
    """Conditions on clicks hold only integers, so they are written out, and planned for their own values."""
    return f"{column} IN ({', '.join(f'{number:d}' for number in numbers) or 'NULL'})"


def on_days(workspace_id: int, days: Iterable[int]) -> str:
    """Listing the days lets the index go on to the columns that follow, which a range would not."""
    return f"workspace_id = {workspace_id:d} AND {among('day', days)}"


def in_id_span(workspace_id: int, after: int, through: int) -> str:
    """The plus keeps the database from reading the workspace's whole history instead."""
    return f"+workspace_id = {workspace_id:d} AND id > {after:d} AND id <= {through:d}"


async def pieces_of_day(workspace_id: int, day: int, condition: str, size: int) -> Iterator[str]:
    """Conditions that each meet at most `size` of the day's rows, oldest first."""
    whole = f"{on_days(workspace_id, [day])} AND {condition}"
    query = f"SELECT count(*), min(id), max(id) FROM clicks WHERE {whole}"
    [(count, first, last)] = await sql.fetch(query, pool="reports")
    if count <= size:
        return iter([f"{whole} AND +id <= {last}"] if count else [])
    spans = ((after, min(after + size, last)) for after in range(first - 1, last, size))
    return (f"{in_id_span(workspace_id, *span)} AND +day = {day:d} AND {condition}" for span in spans)


async def pages_of_day(workspace_id: int, day: int, condition: str) -> AsyncIterator[list[Row]]:
    for piece in await pieces_of_day(workspace_id, day, condition, PAGE):
        if rows := await sql.fetch(f"{SELECT} WHERE {piece} ORDER BY at, id", pool="reports"):
            yield rows
