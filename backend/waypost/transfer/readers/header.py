"""Finding the table in a grid of cells that a person may have given a title, gaps and totals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from waypost.core.spreadsheet import without_guard
from waypost.transfer.cells import text
from waypost.transfer.meanings import is_known_name
from waypost.transfer.readers.table import Row, check_width

HEAD_ROWS = 60

_URL = re.compile(r"(?i)https?://\S|(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?:[/?#]|$)")
_TOTALS = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum):?|```\w*")


@dataclass(frozen=True)
class Header:
    # The number of the last row above the data.
    ends_at: int
    columns: list[str]
    # How many of its names mean something. The best of several readings has the most.
    known: int


def looks_like_url(cell: Any) -> bool:
    return isinstance(cell, str) and bool(_URL.match(cell.strip()))


def find_header(head: Sequence[Row]) -> Header:
    """The row with the most known names; or else the one above the first URL; or else none."""
    filled = [row for row in head if not _is_blank(row.cells)]
    with_urls = [row for row in filled if any(map(looks_like_url, row.cells))]
    candidates = [row for row in filled if row not in with_urls and not row.fault]
    best = max(candidates, key=_known_names, default=None)
    # A title may hold a URL too, but not as many cells as the header has known names.
    if best and _known_names(best) > min(1, sum(row.number < best.number for row in with_urls)):
        return Header(best.number, _names(best.cells), _known_names(best))
    if not with_urls:
        return Header(filled[0].number, _names(filled[0].cells), 0) if filled else Header(0, [], 0)
    first = with_urls[0]
    width = max(_width(row.cells) for row in with_urls)
    above = [row for row in candidates if row.number < first.number]
    if above and width > 1 and _width(above[-1].cells) >= width:
        return Header(above[-1].number, _names(above[-1].cells), 0)
    # Lines above the first URL of a bare list may be mistyped URLs, and are refused as such.
    return Header(0, _names([""] * width, width) if width > 1 else ["URL"], 0)


def data_rows(rows: Iterable[Row], header: Header) -> Iterator[Row]:
    width = len(header.columns)
    for number, cells, fault in rows:
        if number <= header.ends_at or (not fault and _is_no_data(cells, header)):
            continue
        if len(cells) != width:
            if not _is_blank(cells[width:]):
                fault = fault or (
                    f"It has {_width(cells)} cells, but there are {width} columns. "
                    "A value that holds the separator needs quotes around it."
                )
            else:
                cells = [*cells[:width], *[""] * (width - len(cells))]
        cells = [without_guard(cell) if type(cell) is str and "'" in cell else cell for cell in cells]
        yield Row(number, cells, fault)


def _is_no_data(cells: Sequence[Any], header: Header) -> bool:
    """An empty row, one of totals, a code fence, or the header again, where two exports were joined."""
    for cell in cells:
        if type(cell) is str and "://" in cell:
            return False
    written = [each for each in map(text, cells) if each]
    if not written or (header.known and _names(cells, len(header.columns)) == header.columns):
        return True
    return any(map(_TOTALS.fullmatch, written)) and not any(map(looks_like_url, written))


def _known_names(row: Row) -> int:
    return sum(is_known_name(cell) for cell in row.cells[:500] if isinstance(cell, str))


def _names(cells: Sequence[Any], width: int | None = None) -> list[str]:
    width = width or _width(cells)
    check_width(width)
    return [text(cell).lstrip("\ufeff")[:200] or f"Column {n}" for n, cell in enumerate(cells[:width], 1)]


def _width(cells: Sequence[Any]) -> int:
    return max((number for number, cell in enumerate(cells, 1) if text(cell)), default=0)


def _is_blank(cells: Sequence[Any]) -> bool:
    return not any(map(text, cells))
