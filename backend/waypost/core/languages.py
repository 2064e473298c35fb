"""Reading Accept-Language."""

import re
from functools import lru_cache

_ENTRY = re.compile(
    r"\s*([a-z]{2,3}(?:[-_][a-z0-9]{1,8})*)\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?)\s*)?", re.ASCII
)


@lru_cache(1024)
def preferred_tag(header: str) -> str:
    """The visitor's first choice in lower case, such as `pt-br`. Empty if the header names none."""
    best, best_weight = "", 0.0
    for entry in header.lower().split(","):
        if (found := _ENTRY.fullmatch(entry)) and (weight := float(found[2] or 1)) > best_weight:
            best, best_weight = found[1], weight
    return best.replace("_", "-")


def preferred_language(header: str) -> str:
    """The language of that choice without its region, such as `pt`."""
    return preferred_tag(header).partition("-")[0]
