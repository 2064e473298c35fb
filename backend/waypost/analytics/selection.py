"""A query turned into conditions on the tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from waypost.analytics.query import Filter, Query, Scope
from waypost.clicks.enrich import storable
from waypost.clicks.raw import among
from waypost.clicks.rollups import in_country
from waypost.clicks.values import keys_of
from waypost.core.dimensions import CODES, OF_BOTS, Dimension, value_for_none
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.text import parse_id
from waypost.db import sql

# A filter's dimension and its values' keys, with None for the unknown one.
_Allowed = tuple[Dimension, list[int | None]]

# With this many links, reading a day's rows is quicker than looking each link up.
LARGE_TAG = 5000

_SURROUNDINGS = """
    SELECT time_zone, first_raw_day,
        (SELECT min(day) FROM click_rollups WHERE workspace_id = $1),
        (SELECT max(day) FROM click_rollups WHERE workspace_id = $1),
        (SELECT count(*) FROM recuts WHERE workspace_id = $1),
        (SELECT count(*) FROM (SELECT 1 FROM link_tags WHERE tag_id = $2 LIMIT $3) AS tagged)
    FROM workspaces, click_state WHERE workspaces.id = $1
"""


@dataclass(frozen=True)
class Selection:
    scope: Scope
    zone: str
    days: range
    # From the workspace's first day with a click to its last.
    recorded_days: range
    first_raw_day: int
    is_recutting: bool
    # The two conditions are empty where there is nothing to leave out. Only raw rows can meet `on_values`.
    on_links: str
    on_values: str
    # The rollups that hold the same clicks, when a whole workspace is filtered by country alone.
    on_countries: str
    filtered_by: frozenset[Dimension]

    @property
    def is_about_bots(self) -> bool:
        return not self.filtered_by.isdisjoint(OF_BOTS)

    @property
    def on_raw_rows(self) -> str:
        return " AND ".join(filter(None, (self.on_links, self.on_values))) or "true"

    @property
    def recorded(self) -> range:
        """Those of its days that may have clicks."""
        return range(
            max(self.days.start, self.recorded_days.start), min(self.days.stop, self.recorded_days.stop)
        )

    @property
    def raw_days(self) -> range:
        return range(max(self.recorded.start, self.first_raw_day), self.recorded.stop)

    def previous(self) -> "Selection":
        return replace(self, days=range(self.days.start - len(self.days), self.days.start))


async def select(query: Query) -> Selection:
    rows = await sql.fetch(
        _SURROUNDINGS, query.scope.workspace_id, query.scope.tag_id, LARGE_TAG, pool="reports"
    )
    if not rows:
        raise Refusal(ErrorCode.NOT_FOUND, "The workspace has been deleted.")
    [(zone, first_raw_day, first, last, recuts, tagged)] = rows
    links = [on_scope(query.scope, is_large_tag=tagged == LARGE_TAG)]
    links += [among("link_id", _link_ids(values)) for each, values in query.filters if each is Dimension.LINK]
    allowed = await _keys_allowed([each for each in query.filters if each[0] is not Dimension.LINK])
    countries = [among("link_id", map(in_country, keys)) for _, keys in allowed]
    filtered_by = frozenset(dimension for dimension, _ in query.filters)
    return Selection(
        scope=query.scope,
        zone=zone,
        days=range(query.first_day, query.last_day + 1),
        recorded_days=range(0) if first is None else range(first, last + 1),
        first_raw_day=first_raw_day,
        is_recutting=bool(recuts),
        on_links=" AND ".join(filter(None, links)),
        on_values=" AND ".join(_on_values(*each) for each in allowed),
        on_countries=" AND ".join(countries) if filtered_by == {Dimension.COUNTRY} and not any(links) else "",
        filtered_by=filtered_by,
    )


def on_scope(scope: Scope, *, is_large_tag: bool = False) -> str:
    conditions = []
    if scope.link_id is not None:
        conditions.append(f"link_id = {scope.link_id:d}")
    if scope.tag_id is not None:
        column = "+link_id" if is_large_tag else "link_id"  # the plus keeps it out of the index
        conditions.append(f"{column} IN (SELECT link_id FROM link_tags WHERE tag_id = {scope.tag_id:d})")
    return " AND ".join(conditions)


def _link_ids(values: Sequence[str]) -> list[int]:
    return [link_id for link_id in map(parse_id, values) if link_id]


async def _keys_allowed(filters: Sequence[Filter]) -> list[_Allowed]:
    wanted = [[(CODES[each], _as_stored(each, value)) for value in values] for each, values in filters]
    keys = await keys_of((value for values in wanted for value in values), "reports")
    return [
        (each, [keys[value] for value in values if value in keys] + [None] * (value_for_none(each) in texts))
        for (each, texts), values in zip(filters, wanted, strict=True)
    ]


def _on_values(dimension: Dimension, keys: list[int | None]) -> str:
    condition = among(dimension.value, filter(None, keys))
    if None in keys:
        condition = f"({condition} OR {dimension.value} IS NULL)"
    return f"{condition} AND is_bot = 1" if dimension in OF_BOTS else condition


def _as_stored(dimension: Dimension, value: str) -> str:
    if dimension is Dimension.COUNTRY and len(value) == 2:
        return storable(value.upper())
    return storable(value.lower() if dimension.name.startswith("UTM_") else value)
