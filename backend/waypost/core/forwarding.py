"""Adding to a destination without disturbing a byte of the rest of it."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote, unquote_plus

# The query parameter that tells a scan of a QR code from a click.
QR_MARK = "qr"
UTM_NAMES = ("source", "medium", "campaign", "term", "content")

_UNSAFE_IN_QUERY = re.compile(r"[^!-~]|#")
# Browsers read a backslash in a path as a slash.
_UNSAFE_IN_PATH = re.compile(r"[^!-~]|[#?\\]")
# Some servers also take "..;x" or ".. " for the parent folder.
_PARENT = re.compile(r"(?:^|[/\\])\.\.[. \t]*(?:[/\\;?#\x00]|$)")
_DECODINGS = 3


def with_query(url: str, query: str) -> str:
    """The visitor's parameters after the destination's own, which win. `query` holds a byte a character."""
    base, own, fragment = _split(url)
    taken = {QR_MARK, *map(_name, own)}
    added = [pair for pair in safe_query(query).split("&") if pair and _name(pair) not in taken]
    return _join(base, own + added, fragment) if added else url


def with_path(url: str, path: str) -> str | None:
    """The visitor's extra path below the destination's, or None if a server might read it as leaving it."""
    decoded = path = safe_path(path)
    for _ in range(_DECODINGS):
        decoded = unquote(decoded).translate({9: None, 10: None, 13: None})
        if _PARENT.search(decoded):
            return None
    base = re.split("[?#]", url, maxsplit=1)[0]
    # A URL such as "mailto:a@example.com" has no path to add to.
    if not base.partition("://")[2] or unquote(decoded) != decoded:
        return None
    return f"{base.removesuffix('/')}/{path}{url[len(base) :]}"


def with_utm(url: str, values: Mapping[str, str | None]) -> str:
    """Set or, for None, remove `utm_` parameters. One that is there already keeps its place."""
    base, pairs, fragment = _split(url)
    current = utm_of(url)
    changes = {name: value or None for name, value in values.items() if (value or None) != current[name]}
    for short_name, value in changes.items():
        name = f"utm_{short_name}"
        place = next((index for index, pair in enumerate(pairs) if _name(pair) == name), len(pairs))
        pairs = [pair for pair in pairs if _name(pair) != name]
        if value:
            pairs.insert(place, f"{name}={quote(value, safe='')}")
    return _join(base, pairs, fragment) if changes else url


def utm_of(url: str) -> dict[str, str | None]:
    values = {_name(pair): unquote_plus(pair.partition("=")[2]) for pair in reversed(_split(url)[1])}
    return {name: values.get(f"utm_{name}") or None for name in UTM_NAMES}


def campaign_of(url: str) -> str:
    """Its `utm_` parameters, as a query string."""
    if "utm_" not in url:
        return ""
    return "&".join([pair for pair in _split(url)[1] if pair.startswith("utm_")])


def safe_query(query: str) -> str:
    """Escapes only what could not stand in a URL's query, and so what no browser sends."""
    return _UNSAFE_IN_QUERY.sub(_escape, query)


def safe_path(path: str) -> str:
    return _UNSAFE_IN_PATH.sub(_escape, path)


def _escape(found: re.Match[str]) -> str:
    return quote(found[0], encoding="latin-1" if found[0] <= "\xff" else "utf-8", errors="replace")


def _split(url: str) -> tuple[str, list[str], str]:
    rest, mark, fragment = url.partition("#")
    base, _, query = rest.partition("?")
    return base, query.split("&") if query else [], mark + fragment


def _join(base: str, pairs: list[str], fragment: str) -> str:
    return f"{base}?{'&'.join(pairs)}{fragment}" if pairs else base + fragment


def _name(pair: str) -> str:
    return unquote_plus(pair.partition("=")[0])
