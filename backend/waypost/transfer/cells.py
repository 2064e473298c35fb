"""Reading a cell as people and programs write it. A ValueError completes "“value” …"."""

import re
from decimal import Decimal
from typing import Any
from unicodedata import normalize

import msgspec

MAX_COUNT = 10**12
NOTHING = frozenset(
    {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "none", "null", "\\n", "never", "unlimited"}
)

_YES = frozenset({"1", "true", "yes", "y", "x", "on", "t", "✓"})
_NO = frozenset({"0", "false", "no", "n", "off", "f"}) | NOTHING
# A count is whole, so "1.234" and "1,234" are both thousands.
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"\+?\d{1,20}(?:[.,]\d{1,20})?(?:e[+-]?\d{1,2})?")


def text(cell: Any) -> str:
    if type(cell) is str:
        return cell.strip() if cell.isascii() else normalize("NFC", cell.strip())
    if isinstance(cell, dict):  # Rebrandly's tags and domains
        return text(cell.get("fullName") or cell.get("name"))
    if isinstance(cell, list):
        return ", ".join(map(text, cell))
    if isinstance(cell, float) and cell.is_integer():  # a workbook has no other kind of number
        return str(int(cell))
    return "" if cell is None else str(cell)


def as_written(cell: Any) -> str:
    """Text that reads back as the cell did."""
    return msgspec.json.encode(cell).decode() if isinstance(cell, list | dict) else text(cell)


def count(cell: Any) -> int | None:
    written = text(cell.get("total") if isinstance(cell, dict) else cell)
    if written.isascii() and written.isdigit() and len(written) < 13:
        return int(written)
    written = normalize("NFKC", written).lower()
    if written in NOTHING:
        return None
    if grouped := _GROUPED.fullmatch(written):
        written = grouped[1].replace(grouped[2], "")
    if _DECIMAL.fullmatch(written):
        number = Decimal(written.replace(",", "."))
        if number > MAX_COUNT:
            raise ValueError(f"is more than the limit of {MAX_COUNT:,}")
        if number == int(number):
            return int(number)
    raise ValueError("is not a whole number")


def flag(cell: Any) -> bool | None:
    """None if it is neither a yes nor a no."""
    written = text(cell).lower()
    return True if written in _YES else False if written in _NO else None


def items(cell: Any) -> list[str]:
    """A list, or text with commas, bars or semicolons between its items."""
    if isinstance(cell, str) and cell.lstrip().startswith(('["', "[{", "[]")):
        try:
            cell = msgspec.json.decode(cell)
        except (ValueError, RecursionError):
            raise ValueError("is not a list that can be read") from None
    if not isinstance(cell, list):
        written = text(cell)
        cell = written.split("," if "," in written else "|" if "|" in written else ";")
    return [item for item in map(text, cell) if item]
