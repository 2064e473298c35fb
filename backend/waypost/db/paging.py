"""Pages of a table's rows, newest first."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from tortoise.models import Model
from tortoise.queryset import QuerySet

from waypost.core.cursors import decode_cursor, encode_cursor, page_size

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Page(Generic[M]):
    rows: list[M]
    end_cursor: str | None
    has_more: bool


async def newest_first(rows: QuerySet[M], first: int | None, after: str | None) -> Page[M]:
    size = page_size(first)
    if after:
        rows = rows.filter(id__lt=decode_cursor(after, 1)[0])
    found = await rows.order_by("-id").limit(size + 1)
    page = found[:size]
    return Page(page, encode_cursor(page[-1].pk) if page else None, len(found) > size)
