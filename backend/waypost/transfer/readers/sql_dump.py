"""The rows of a MySQL dump, as mysqldump and phpMyAdmin write it. Nothing in it is ever run."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

from waypost.transfer.readers.table import unreadable

MAX_ROW = 2**22

_STRING = r"'(?:[^'\\]++|\\.|'')*+'"
_NAME = r"""(?:`[^`]++`|"[^"]++"|[\w$]++)"""
_TABLE = rf"(?:{_NAME}\.)?({_NAME})"
_COMMENT = r"--[^\r\n]*+|\#[^\r\n]*+|/\*.*?\*/"
_FLAGS = re.IGNORECASE | re.DOTALL

_GAP = re.compile(rf"[\s;]++|{_COMMENT}|DELIMITER [^\r\n]*+", _FLAGS)
_STATEMENT_PART = re.compile(
    rf"""[^'"`;/#-]++|{_STRING}|"(?:[^"\\]++|\\.)*+"|`[^`]*+`|{_COMMENT}|-|/(?!\*)""", _FLAGS
)
_CREATE = re.compile(
    rf"CREATE\s++(?:OR REPLACE\s++)?TABLE\s++(?:IF NOT EXISTS\s++)?{_TABLE}\s*+(\((?:{_STRING}|[^';]++)*+);",
    _FLAGS,
)
_COLUMN = re.compile(
    rf"{_STRING}|[(,]\s*+(?!(?:PRIMARY|UNIQUE|KEY|INDEX|CONSTRAINT)\s)({_NAME})\s++[a-z]", _FLAGS
)
_INSERT = re.compile(
    rf"(?:INSERT|REPLACE)\s++(?:(?:DELAYED|IGNORE|LOW_PRIORITY)\s++)*+INTO\s++{_TABLE}\s*+"
    r"(?:\(([^()]*+)\)\s*+)?VALUES?\s*+",
    _FLAGS,
)
_ROW = re.compile(rf"\(((?:{_STRING}|[^'()]++|\((?:{_STRING}|[^'()]++)*+\))*+)\)\s*+(,\s*+)?", _FLAGS)
_VALUE = re.compile(rf"(?:_\w++\s*+)?({_STRING})|(?:0x|X')([0-9a-f]++)'?|([^,\s]++)", _FLAGS)
_ESCAPE = re.compile(r"\\(.)|''", re.DOTALL)
_ESCAPED = {
    "0": "\0",
    "b": "\b",
    "n": "\n",
    "r": "\r",
    "t": "\t",
    "Z": "\x1a",
    "%": "\\%",
    "_": "\\_",
    None: "'",
}


class Inserted(NamedTuple):
    line: int
    table: str
    # Empty if the dump does not name them.
    columns: list[str]
    values: list[str | None]


def inserted_rows(file: TextIO, wanted: Callable[[str, list[str]], bool]) -> Iterator[Inserted]:
    scanner = _Scanner(file)
    created: dict[str, list[str]] = {}
    while not scanner.is_done():
        if scanner.take(_GAP):
            continue
        if found := scanner.take(_CREATE):
            created[_unquoted(found[1])] = [_unquoted(name) for name in _COLUMN.findall(found[2]) if name]
        elif found := scanner.take(_INSERT):
            table = _unquoted(found[1])
            columns = (
                [_unquoted(name) for name in found[2].split(",")] if found[2] else created.get(table, [])
            )
            is_wanted, more = wanted(table, columns), True
            while more:
                line, row = scanner.line, scanner.need(_ROW)
                more = bool(row[2])
                if is_wanted:
                    yield Inserted(line, table, columns, [_value(*each) for each in _VALUE.findall(row[1])])
        else:
            scanner.need(_STATEMENT_PART)
            while scanner.take(_STATEMENT_PART):
                pass


class _Scanner:
    """A window on the file, since one line may hold a whole table."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._at = 0
        self._read_all = False
        self.line = 1

    def is_done(self) -> bool:
        return self._read_all and self._at == len(self._text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if not self._read_all and len(self._text) - self._at < MAX_ROW:
            more = self._file.read(MAX_ROW)
            self._text, self._at, self._read_all = self._text[self._at :] + more, 0, len(more) < MAX_ROW
        if found := pattern.match(self._text, self._at):
            self.line += self._text.count("\n", self._at, found.end())
            self._at = found.end()
        return found

    def need(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise unreadable(
            f"The dump cannot be read from line {self.line:,} on. "
            f"It is cut short there, or has a row of more than {MAX_ROW // 2**20} MB."
        )


def _unquoted(name: str) -> str:
    return name.strip().strip('`"').lower()


def _value(string: str, hexadecimal: str, bare: str) -> str | None:
    if string:
        return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1]) or found[1], string[1:-1])
    if hexadecimal:
        return bytes.fromhex("0" * (len(hexadecimal) % 2) + hexadecimal).decode(errors="replace")
    return None if bare.upper() == "NULL" else bare
