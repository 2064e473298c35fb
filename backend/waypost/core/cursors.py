"""Keyset paging: a cursor holds the sort values of the last row seen."""

import re

from waypost.core.errors import ErrorCode, Refusal

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 500


def page_size(first: int | None) -> int:
    if first is None:
        return DEFAULT_PAGE_SIZE
    if not 0 <= first <= MAX_PAGE_SIZE:
        raise Refusal(ErrorCode.INVALID, f"`first` must be between 0 and {MAX_PAGE_SIZE}.", "first")
    return first


def encode_cursor(*values: int) -> str:
    return ".".join(f"{value:x}" for value in values)


def decode_cursor(cursor: str, length: int) -> list[int]:
    parts = cursor.split(".", length)
    if len(parts) != length or not all(re.fullmatch("-?[0-9a-f]{1,15}", part) for part in parts):
        raise Refusal(ErrorCode.INVALID, "`after` must be the `endCursor` of an earlier page.", "after")
    return [int(part, 16) for part in parts]
