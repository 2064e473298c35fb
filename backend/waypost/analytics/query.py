"""What a report is asked about, once its permission and its input have been checked."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from waypost.core.actor import Actor, Permission
from waypost.core.days import day_number
from waypost.core.dimensions import Dimension
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.text import clean_line, parse_id
from waypost.db import sql
from waypost.db.scope import workspace_of

MAX_FILTERS = 30
MAX_FILTER_VALUES = 500

Filter = tuple[Dimension, Sequence[str]]


class Scope(Struct, frozen=True, array_like=True):
    """A workspace's links: all, or the one, or those with a tag."""

    workspace_id: int
    link_id: int | None = None
    tag_id: int | None = None


class Query(Struct, frozen=True, array_like=True):
    scope: Scope
    first_day: int
    last_day: int
    # A click must meet every filter, and meets one by having any of its values.
    filters: Sequence[Filter] = ()


async def scope_of(actor: Actor, link_id: str | None = None, tag: str | None = None) -> Scope:
    workspace_id = workspace_of(actor, Permission.ANALYTICS_READ)
    link = tag_id = None
    if link_id is not None:
        link = await _find(workspace_id, "links", "id", parse_id(link_id), "link", "linkId")
    if tag is not None:
        tag_id = await _find(
            workspace_id, "tags", "key", clean_line(tag, "tag", 200).casefold(), "tag", "tag"
        )
    return Scope(workspace_id, link, tag_id)


def make_query(scope: Scope, first: date, last: date, filters: Sequence[Filter]) -> Query:
    if last < first:
        raise Refusal(ErrorCode.INVALID, "The range ends before it starts.", "to")
    if first.year < 1970 or last.year > 2999:
        raise Refusal(ErrorCode.INVALID, "The range must lie between the years 1970 and 2999.", "from")
    if len(filters) > MAX_FILTERS or sum(len(values) for _, values in filters) > MAX_FILTER_VALUES:
        message = f"A report takes at most {MAX_FILTERS} filters, with {MAX_FILTER_VALUES} values in all."
        raise Refusal(ErrorCode.TOO_LONG, message, "filters")
    for dimension, values in filters:
        if not values:
            raise Refusal(ErrorCode.INVALID, f"The filter on {dimension.name} has no values.", "filters")
    return Query(scope, day_number(first), day_number(last), filters)


async def _find(workspace_id: int, table: str, column: str, value: object, noun: str, field: str) -> int:
    query = f"SELECT id FROM {table} WHERE workspace_id = $1 AND {column} = $2"
    for (found,) in await sql.fetch(query, workspace_id, value, pool="reports"):
        return int(found)
    raise Refusal(ErrorCode.NOT_FOUND, f"Your workspace has no such {noun}.", field)
