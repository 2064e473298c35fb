"""YOURLS's two tables in a dump, under whatever prefix and among whatever others."""

from collections.abc import Iterator

from waypost.transfer.readers.sql_dump import inserted_rows
from waypost.transfer.readers.table import PastClick, Row, Table, unreadable
from waypost.transfer.readers.text import TextFile

_LINKS = ["keyword", "url", "title", "timestamp", "ip", "clicks"]
_LOG = ["click_id", "click_time", "shorturl", "referrer", "user_agent", "ip_address", "country_code"]
# The visitor's address stays out of previews and refused rows.
_SHOWN = [column for column in _LINKS if column != "ip"]


def read_yourls_dump(file: TextFile) -> Table:
    def links() -> Iterator[Row]:
        found = False
        for line, row in _rows(file, "url", _LINKS):
            found = True
            yield Row(line, [row.get(column) for column in _SHOWN])
        if not found:
            raise unreadable("The dump has no rows of YOURLS's table of links, usually called yourls_url.")

    def clicks() -> Iterator[PastClick]:
        for _, row in _rows(file, "log", _LOG):
            time, slug, referrer, *visitor = (row.get(column) or "" for column in _LOG[1:])
            yield PastClick(slug, time, "" if referrer == "direct" else referrer, *visitor)

    return Table(_SHOWN, links, past_clicks=clicks)


def _rows(file: TextFile, suffix: str, usual: list[str]) -> Iterator[tuple[int, dict[str, str | None]]]:
    def is_wanted(table: str, columns: list[str]) -> bool:
        return set(columns) >= set(usual[:2]) if columns else table.endswith(suffix)

    first_table = None
    with file.open() as opened:
        for line, table, columns, values in inserted_rows(opened, is_wanted):
            if not columns and len(values) != len(usual) and table != f"yourls_{suffix}":
                continue  # another program's table
            if table != (first_table := first_table or table):
                raise unreadable(f"The dump holds both {first_table} and {table}. Dump one YOURLS at a time.")
            if len(values) != len(columns or usual):
                raise unreadable(
                    f"A row on line {line:,} has {len(values)} values, but {table} has "
                    f"{len(columns or usual)} columns. Dump it again with --complete-insert."
                )
            yield line, dict(zip(columns or usual, values, strict=True))
