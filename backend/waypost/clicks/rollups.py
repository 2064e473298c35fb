"""Rollups: one row for each link and day, and one for each workspace and day, kept for ever.

A row's tally holds all its counts. A row for each value would take ten times the disk and the writing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from waypost.clicks.raw import BOT, CHANNEL, HOUR, IS_BOT, IS_FIRST, KEYS, LINK, Row
from waypost.db import sql
from waypost.db.click_sql import run_for_each, select_each

# Stands in the place of a link's id in a workspace's own rows.
WHOLE_WORKSPACE = 0

# Counts by key. A value's key counts the people who had it or, for a bot's name and reason, the bots.
# Negative keys count one measure in one hour, and two that no value can have count the whole day.
Tally = dict[int, int]
CLICKS, VISITORS, SCANS, BOTS = MEASURES = range(4)
ALL_CLICKS, ALL_BOTS = 30, 31

# By workspace, day and link.
Tallies = dict[tuple[int, int, int], Tally]

decode = msgspec.msgpack.Decoder(Tally).decode
_encode = msgspec.msgpack.Encoder().encode

_DELETE = "DELETE FROM click_rollups WHERE workspace_id = $1 AND day = $2 AND link_id = $3"
_SAVE = """
    INSERT INTO click_rollups (workspace_id, day, link_id, clicks, bot_clicks, tally)
    SELECT $1, $2, $3, $4, $5, $6 {each} WHERE true
    ON CONFLICT (workspace_id, day, link_id) DO UPDATE
    SET clicks = excluded.clicks, bot_clicks = excluded.bot_clicks, tally = excluded.tally
"""
_COLUMNS = ("workspace_id", "day", "link_id", "clicks", "bot_clicks", "tally")


def hour_key(hour: int, measure: int) -> int:
    return -1 - 4 * hour - measure


def hour_and_measure(key: int) -> tuple[int, int]:
    return divmod(-1 - key, 4)


def tally_rows(rows: Iterable[Row]) -> Tallies:
    keys: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
    for row in rows:
        found, hour = keys[row[: LINK + 1]], -1 - 4 * row[HOUR]  # type: ignore[index]
        if row[IS_BOT]:
            found += (ALL_BOTS, hour - BOTS, row[BOT], row[BOT + 1])
            continue
        found += row[KEYS:BOT]
        found += (ALL_CLICKS, hour, row[IS_FIRST] and hour - VISITORS, row[CHANNEL] and hour - SCANS)
    return tally_keys(keys)


def tally_keys(keys: dict[tuple[int, int, int], list[int]]) -> Tallies:
    """Counts each link's keys, for it and for its workspace. None and 0 are skipped."""
    tallies: Tallies = {}
    wholes: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
    for place, found in keys.items():
        present = list(filter(None, found))
        wholes[place[0], place[1], WHOLE_WORKSPACE] += present
        once = dict.fromkeys(present, 1)  # most links have a single click in a batch
        tallies[place] = once if len(once) == len(present) else Counter(present)
    return tallies | {place: Counter(found) for place, found in wholes.items()}


def negated(tallies: Tallies) -> Tallies:
    return {place: {key: -count for key, count in tally.items()} for place, tally in tallies.items()}


def add(total: Tally, tally: Tally) -> None:
    """A count that comes to nothing is removed."""
    get = total.get
    for key, count in tally.items():
        if count := get(key, 0) + count:
            total[key] = count
        else:
            del total[key]


async def read_day(workspace_id: int, day: int, link_ids: list[int] | None = None) -> dict[int, Tally]:
    query = (
        f"SELECT link_id, tally FROM click_rollups WHERE workspace_id = {workspace_id:d} AND day = {day:d}"
    )
    rows = await (sql.fetch(query) if link_ids is None else select_each(f"{query} AND link_id", link_ids))
    return {link_id: decode(tally) for link_id, tally in rows}


async def change_rollups(*changes: Tallies) -> None:
    """Add counts, which may be negative. The caller has taken its turn."""
    days: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
    for change in changes:
        for workspace_id, day, link_id in change:
            days[workspace_id, day].add(link_id)
    new, changed, emptied = [], [], []
    for (workspace_id, day), links in sorted(days.items()):
        link_ids = sorted(links)
        stored = await read_day(workspace_id, day, link_ids)
        for link_id in link_ids:
            place, tally = (workspace_id, day, link_id), stored.get(link_id)
            for change in changes:
                if tally is None:
                    tally = dict(change[place]) if place in change else None
                elif place in change:
                    add(tally, change[place])
            if tally:
                row = (*place, tally.get(ALL_CLICKS, 0), tally.get(ALL_BOTS, 0), _encode(tally))
                (changed if link_id in stored else new).append(row)
            else:
                emptied.append(place)
    await sql.insert("click_rollups", _COLUMNS, new)
    await run_for_each(_SAVE, changed)
    await sql.run_many(_DELETE, emptied)
