"""Reading dates as people and programs write them. A ValueError completes "“value” …"."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from enum import Enum
from typing import Any
from unicodedata import normalize

from dateutil import parser

from waypost.transfer.cells import NOTHING, text


class DateOrder(Enum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


_EITHER_ORDER = re.compile(r"(?<![\d:./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:/])")
_NUMBER = re.compile(r"\d{1,17}(?:[.,]\d+)?")
# dateutil takes "GMT+2" as POSIX does, for two hours behind. Nobody else means that.
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)| \([^()]*\)$")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 (it is in the reader's zone)
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
_UNREADABLE = "is not a date that can be read. Write it as 2025-12-31 or 2025-12-31 23:59"


class OrderEvidence:
    """What a file's dates, taken together, say about whether the day or the month comes first."""

    def __init__(self) -> None:
        self._proofs: dict[DateOrder, str] = {}
        self._unclear = ""

    def weigh(self, cells: Iterable[Any], place: str, number: int) -> None:
        for cell in cells:
            if type(cell) is str and (found := _EITHER_ORDER.search(cell[:100])):
                first, second = int(found[1]), int(found[3])
                example = f"“{found[0]}” ({place} {number:,})"
                if first > 12 >= second:
                    self._proofs.setdefault(DateOrder.DAY_FIRST, example)
                elif second > 12 >= first:
                    self._proofs.setdefault(DateOrder.MONTH_FIRST, example)
                elif first != second and first <= 12:
                    self._unclear = self._unclear or example

    @property
    def order(self) -> DateOrder | None:
        return next(iter(self._proofs)) if len(self._proofs) == 1 else None

    @property
    def question(self) -> str | None:
        if len(self._proofs) == 2:
            day, month = self._proofs[DateOrder.DAY_FIRST], self._proofs[DateOrder.MONTH_FIRST]
            return f"The dates disagree: {day} has the day first, and {month} the month."
        if self._unclear and not self._proofs:
            return f"The date {self._unclear} could have the day or the month first."
        return None


def instant(cell: Any, order: DateOrder | None, zone: tzinfo) -> datetime | None:
    """A time that names no zone is in `zone`, and a date alone is its midnight."""
    try:
        moment = _moment(cell, order)
        if moment is None:
            return None
        moment = (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, ArithmeticError):
        raise ValueError(_UNREADABLE) from None
    if moment.year < 1970:
        raise ValueError("is before 1970")
    return moment


def _moment(cell: Any, order: DateOrder | None) -> datetime | None:
    if isinstance(cell, date):
        return cell if isinstance(cell, datetime) else datetime.combine(cell, datetime.min.time())
    written = normalize("NFKC", text(cell))
    if written[4:5] == "-":
        try:
            return datetime.fromisoformat(written)
        except ValueError:
            if written.startswith("0000-00-00"):  # MySQL's "no date"
                return None
    if written == "0" or written.lower() in NOTHING:
        return None
    if len(written) > 100:
        raise ValueError
    if _NUMBER.fullmatch(written) and len(written.partition(".")[0]) not in (8, 14):  # 20251231 is a date
        return _from_number(float(written.replace(",", ".")))
    return _from_words(written, order)


def _from_number(number: float) -> datetime:
    if 20_000 < number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number < 1e8:
        raise ValueError
    return datetime.fromtimestamp(number / (1 if number < 1e11 else 1e3 if number < 1e14 else 1e6), UTC)


def _from_words(written: str, order: DateOrder | None) -> datetime:
    if found := _EITHER_ORDER.search(written):
        # Spelled out, since dateutil quietly swaps a day and a month that do not fit.
        month, day = (found[3], found[1]) if order is DateOrder.DAY_FIRST else (found[1], found[3])
        year = int(found[4]) + (2000 if len(found[4]) == 2 else 0)
        written = written.replace(found[0], date(year, int(month), int(day)).isoformat())
        if len(written) == 10:
            return datetime.fromisoformat(written)
    written = _NAMED_OFFSET.sub("", written)
    first, second = (parser.parse(written, default=default, tzinfos=_zone) for default in _DEFAULTS)
    if first.date() != second.date():  # it lacks a day, a month or a year
        raise ValueError
    return first


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:  # "CST" and "IST" each name several zones
        raise ValueError
    return offset
