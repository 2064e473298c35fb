"""JSON: a list of links, an API's answer that holds one, or several answers one after another."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import ijson

from waypost.transfer.readers.table import Row, Table, check_width, unreadable
from waypost.transfer.readers.text import TextFile

MAX_DEPTH = 32
MAX_KEY_LENGTH = 200
MAX_VALUES_IN_A_RECORD = 100_000

# Where the records may be, best first, as ijson spells paths. YOURLS has an object in place of a list.
_KEYED = "links.link_1"
_PLACES = (
    *(
        f"{page}{path}"
        for page in ("", "item.")
        for path in ("links.item", "data.item", "shorturls.data.item")
    ),
    _KEYED,
    "item",
    "",
)


def read_json(file: TextFile) -> Table:
    place, columns = _survey(file)

    def rows() -> Iterator[Row]:
        for number, record in enumerate(_records(file, place), 1):
            if not isinstance(record, dict):
                record = {columns[0]: record} if len(columns) == 1 else {}
            flat = _flatten(record)
            yield Row(number, [flat.get(column) for column in columns])

    return Table(columns, rows, "record")


def _survey(file: TextFile) -> tuple[str, list[str]]:
    """Where the records are, and every key that any has: the one with a password may be the last."""
    keys: dict[str, dict[str, None]] = {}
    # Each open list or object: its path, and the records' place if it is a record. ijson's own paths take
    # memory that grows with the square of the depth, so they are used only once the depth is known.
    nest: list[tuple[str, str | None]] = []
    path, values = "", 0
    with _opened(file) as opened:
        for event, value in ijson.basic_parse(opened, multiple_values=True, use_float=True):
            values += 1
            if event == "map_key":
                parent, place = nest[-1]
                path = f"{parent}.{value}" if parent else value
                if len(value) > MAX_KEY_LENGTH:
                    raise unreadable(f"A key has more than {MAX_KEY_LENGTH} characters, which is the limit.")
                if place is not None:
                    values, seen = 0, keys.setdefault(place, {})
                    if value not in seen:
                        seen[value] = None
                        check_width(len(seen))
            elif event == "start_map" or event == "start_array":
                nest.append((path, _place_of(path)))
                path = f"{path}.item" if path else "item"
                if len(nest) > MAX_DEPTH:
                    raise unreadable(f"The JSON is nested more than {MAX_DEPTH} deep, which is the limit.")
            elif event == "end_map" or event == "end_array":
                path = nest.pop()[0]
            elif path == "item" and event == "string":  # a bare list of URLs
                keys.setdefault(path, {"URL": None})
                values = 0
            if values > MAX_VALUES_IN_A_RECORD:
                raise unreadable(f"A record holds more than {MAX_VALUES_IN_A_RECORD:,} values, the limit.")
    place = min(keys, key=lambda place: _PLACES.index(place.lower()), default="")
    return place, [key for key in keys.get(place, ()) if key != "meta"]


@lru_cache(256)
def _place_of(path: str) -> str | None:
    """The records' place, if an object at this path is a record, or the limits that Shlink keeps in one."""
    path = path.removesuffix(".meta")
    if path.lower().startswith("links.link_") and path.count(".") == 1:
        return f"{path[:11]}1"
    return path if path.lower() in _PLACES else None


def _flatten(record: dict[str, Any]) -> dict[str, Any]:
    meta = record.get("meta")
    return meta | record if isinstance(meta, dict) else record


def _records(file: TextFile, place: str) -> Iterator[Any]:
    with _opened(file) as opened:
        if place.lower() == _KEYED:
            for _, record in ijson.kvitems(opened, place[:5], multiple_values=True, use_float=True):
                yield record
        else:
            yield from ijson.items(opened, place, multiple_values=True, use_float=True)


@contextmanager
def _opened(file: TextFile) -> Iterator[Any]:
    try:
        with file.open() as opened:
            yield ijson.from_iter(codecs.iterencode(iter(lambda: opened.read(2**16), ""), "utf-8"))
    except (ijson.JSONError, UnicodeError) as error:
        # The parser quotes the text around the fault on its second line.
        cause, *near = (line.strip() for line in str(error).splitlines()[:2])
        where = f" Look near: {near[0]}" if near and near[0] else ""
        raise unreadable(f"The file is not valid JSON: {cause.rstrip('.')}.{where}") from None
