"""Numbering the values of dimensions, within bounds that invented ones cannot pass."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from waypost.clicks.enrich import storable
from waypost.clicks.rollups import WHOLE_WORKSPACE, read_day
from waypost.core.dimensions import CODES, KEY_STEP, OTHER, TEXTUAL, Dimension
from waypost.db import sql

# For each workspace, day and dimension. Values past either bound are counted as OTHER. Values already
# known are spared by the first, so that a flood of invented ones does not crowd out the real ones.
NEW_VALUES_A_DAY = 500
VALUES_A_DAY = 5000
# Visitors cannot invent these.
_UNBOUNDED = (Dimension.COUNTRY, Dimension.REGION, Dimension.CITY, Dimension.ROUTE)
_BOUNDED_CODES = {code for dimension, code in CODES.items() if dimension not in _UNBOUNDED}

_KEY = f"id * {KEY_STEP} + dimension"
_FITS_A_COLUMN = f"id < {2**31 // KEY_STEP}"
_ADD = """
    INSERT INTO click_values (dimension, value, workspace_id, day) VALUES ($1, $2, $3, $4)
    ON CONFLICT DO NOTHING
"""

# A dimension's code and a text.
Value = tuple[int, str]


async def keys_of(values: Iterable[Value], pool: sql.Pool = "default") -> dict[Value, int]:
    """The keys of those that have one."""
    wanted = set(values)
    where = f"value {sql.one_of('$1')} AND {_FITS_A_COLUMN}"
    query = f"SELECT dimension, value, {_KEY} FROM click_values WHERE {where}"
    rows = await sql.fetch(query, list({text for _, text in wanted}), pool=pool) if wanted else []
    found = {(code, text): key for code, text, key in rows if (code, text) in wanted}
    return found | {(code, text): code for code, text in wanted if text == OTHER}


async def texts_of(keys: Collection[int]) -> dict[int, str]:
    query = f"SELECT {_KEY}, value FROM click_values WHERE id {sql.one_of('$1')}"
    rows = await sql.fetch(query, [key // KEY_STEP for key in keys], pool="reports") if keys else []
    return dict.fromkeys(CODES.values(), OTHER) | dict(rows)


async def admit_values(
    workspace_id: int, day: int, seen: Sequence[Iterable[str]], trusted: Collection[Value]
) -> list[Mapping[str, int]]:
    """For each dimension, the key of each text seen. The first listed get what room there is."""
    cleaned = [{text: clean for text in texts if (clean := storable(text))} for texts in seen]
    values = list(
        dict.fromkeys((code, text) for code, texts in enumerate(cleaned, 1) for text in texts.values())
    )
    keys = await keys_of(values)
    if new := [value for value in values if value not in keys]:
        query = "SELECT dimension, count(*) FROM click_values WHERE workspace_id = $1 AND day = $2 GROUP BY 1"
        added = Counter(dict(await sql.fetch(query, workspace_id, day)))
        if new := _that_fit(new, added, NEW_VALUES_A_DAY, trusted):
            async with sql.transaction():  # in order, so that two nodes cannot deadlock
                await sql.run_many(_ADD, [(*value, workspace_id, day) for value in sorted(new)])
            keys |= await keys_of(new)
    today = (await read_day(workspace_id, day, [WHOLE_WORKSPACE])).get(WHOLE_WORKSPACE, {})
    absent = [value for value in values if value in keys and keys[value] not in today]
    held = Counter(key % KEY_STEP for key in today if key > 0) if absent else Counter()
    for value in set(absent).difference(_that_fit(absent, held, VALUES_A_DAY, trusted)):
        del keys[value]
    return [
        {text: keys.get((CODES[dimension], clean), CODES[dimension]) for text, clean in texts.items()}
        for dimension, texts in zip(TEXTUAL, cleaned, strict=True)
    ]


def _that_fit(values: list[Value], used: Counter[int], bound: int, trusted: Collection[Value]) -> list[Value]:
    fitting = []
    for value in values:
        if used[value[0]] < bound or value[0] not in _BOUNDED_CODES or value in trusted:
            used[value[0]] += 1
            fitting.append(value)
    return fitting
