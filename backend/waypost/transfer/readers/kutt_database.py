"""Kutt's SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from waypost.transfer.readers.table import Row, Table, unreadable

_COLUMNS = ["address", "target", "description", "password", "expire_in", "visit_count", "created_at"]
_LINKS = f"""
    SELECT links.rowid, {", ".join(f"links.{column}" for column in _COLUMNS)},
           domains.address, links.banned OR coalesce(domains.banned, 0)
    FROM links LEFT JOIN domains ON domains.rowid = links.domain_id
    ORDER BY links.rowid
"""
# A view, or a generated column, would be the file's own code for us to run.
_TABLES = """
    SELECT count(*) FROM sqlite_master WHERE name IN ('links', 'domains') AND type = 'table' AND rootpage > 0
    AND NOT EXISTS (SELECT 1 FROM pragma_table_xinfo(sqlite_master.name) WHERE hidden)
"""


def read_kutt_database(path: Path) -> Table:
    def rows() -> Iterator[Row]:
        # Changes that Kutt has yet to move out of its write-ahead log are read too, if that is at hand.
        mode = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
        try:
            uri = f"{path.absolute().as_uri()}?{mode}"
            with closing(sqlite3.connect(uri, uri=True, check_same_thread=False)) as database:
                database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 2**22)
                if database.execute(_TABLES).fetchone()[0] != 2:
                    raise unreadable("This SQLite file is not Kutt's: it lacks the tables links and domains.")
                for number, *cells in database.execute(_LINKS):
                    yield Row(number, cells)
        except (sqlite3.Error, UnicodeError) as error:
            raise unreadable(f"The file cannot be read as Kutt's database: {error}.") from None

    return Table([*_COLUMNS, "domain", "banned"], rows, "link")
