"""CSV, TSV and plain lists of URLs."""

import csv
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import TextIO

from waypost.transfer.readers.header import HEAD_ROWS, Header, data_rows, find_header, looks_like_url
from waypost.transfer.readers.table import Row, Table, unreadable
from waypost.transfer.readers.text import TextFile

MAX_LINE = 2**20

# A tab comes first, so that it wins for a single column: a URL may hold any of the others.
_SEPARATORS = "\t,;|"

csv.field_size_limit(MAX_LINE)


def read_delimited(file: TextFile) -> Table:
    readings = {separator: _read_head(file, separator) for separator in _SEPARATORS}
    separator = max(readings, key=lambda separator: _merit(*readings[separator]))
    header = readings[separator][0]
    return Table(header.columns, lambda: data_rows(_rows(file, separator), header))


def _read_head(file: TextFile, separator: str) -> tuple[Header, list[Row]]:
    with closing(_rows(file, separator)) as rows:  # type: ignore[type-var]
        head = list(islice(rows, HEAD_ROWS))
    return find_header(head), head


def _merit(header: Header, head: list[Row]) -> tuple[int, bool, bool, bool]:
    """Known names decide. Without any, a separator is real if it cuts every row alike."""
    with_urls = [row for row in head if any(map(looks_like_url, row.cells))]
    widths = {len(row.cells) for row in with_urls}
    cuts_a_query = all("?" in row.cells[0] for row in with_urls) and not header.ends_at
    return (
        header.known,
        bool(with_urls),
        header.ends_at > 0,
        len(widths) == 1 and widths != {1} and not cuts_a_query,
    )


def _rows(file: TextFile, separator: str) -> Iterator[Row]:
    with file.open() as opened:
        reader = csv.reader(_lines(opened), delimiter=separator, skipinitialspace=True, strict=True)
        while True:
            start = reader.line_num + 1
            try:
                yield Row(start, next(reader))
            except StopIteration:
                return
            except csv.Error:
                through = f", so lines {start:,} to {reader.line_num:,} are lost" * (reader.line_num > start)
                yield Row(start, [], f"Its quotation marks do not pair up{through}.")


def _lines(file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE), ""), 1):
        if len(line) == MAX_LINE:
            raise unreadable(f"Line {number:,} is longer than the limit of {MAX_LINE:,} characters.")
        yield line
