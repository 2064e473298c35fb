"""What one row of a file says about a link, before any of Waypost's own rules are applied."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec

from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.records import Card
from waypost.core.routing import Rule, Variant
from waypost.transfer import cells
from waypost.transfer.dates import instant
from waypost.transfer.layout import Choices, Layout
from waypost.transfer.meanings import Meaning, plain_name

_Count = Annotated[int, msgspec.Meta(ge=0, le=cells.MAX_COUNT)]
_YEAR_9999 = 253_370_764_800_000_000
_SHORT_URL = re.compile(r"(?i)(?:https?://([^/?#]+)|((?:[\w-]+\.)+[a-z]{2,}(?::\d+)?)(?=/))([^?#]*)")
_OPEN = frozenset(
    {"", "active", "live", "enabled", "ok", "published", "public", "scheduled", "301", "302", "307", "308"}
)
_STATUSES = {
    **dict.fromkeys(("paused", "disabled", "inactive", "draft", "off", "usedup"), "paused"),
    **dict.fromkeys(("archived", "hidden"), "archived"),
    **dict.fromkeys(("banned", "blocked", "suspended", "spam"), "banned_at"),
    **dict.fromkeys(("deleted", "removed", "trashed"), "deleted_at"),
}


class Settings(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What only Waypost's own export says about a link."""

    fallback_url: str | None = None
    forward_query: bool = False
    forward_path: bool = False
    rules: tuple[Rule, ...] = ()
    variants: tuple[Variant, ...] = ()
    card: Card | None = None
    uses: _Count = 0
    bot_clicks: _Count = 0
    # Those of its aliases that were generated, and so are reached only in their exact case.
    codes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # The API takes these as dates, so the checks on rules have no need to.
        if any(
            not 0 <= (at or 0) < _YEAR_9999 for rule in self.rules for at in (rule.starts_at, rule.ends_at)
        ):
            raise ValueError("a rule's time is out of range")


class FileLink(msgspec.Struct):
    """Named as the meanings are, but for `names`: each a host, which may be empty, and a slug."""

    names: Sequence[tuple[str, str]] = ()
    destination: str = ""
    slug: str | None = None
    short_url: str = ""
    custom_urls: Sequence[str] = ()
    other_aliases: Sequence[str] = ()
    domain: str = ""
    title: str = ""
    notes: str = ""
    tags: Sequence[str] = ()
    created_at: datetime | None = None
    starts_at: datetime | None = None
    expires_at: datetime | None = None
    clicks: int | None = None
    max_clicks: int | None = None
    password: str = ""
    protected: bool = False
    status: str = ""
    active: bool = True
    paused: bool = False
    archived: bool = False
    banned_at: datetime | None = None
    deleted_at: datetime | None = None
    settings: Settings | None = None


class RowReader:
    def __init__(self, layout: Layout, choices: Choices, base_path: str) -> None:
        self._base = f"{base_path}/".lstrip("/")
        self._now = utc_now()
        self._instant = partial(instant, order=layout.date_order, zone=choices.zone())
        readers: dict[Meaning, Callable[[Any], Any]] = {
            **dict.fromkeys((Meaning.CUSTOM_URLS, Meaning.OTHER_ALIASES, Meaning.TAGS), cells.items),
            **dict.fromkeys((Meaning.CREATED_AT, Meaning.STARTS_AT, Meaning.EXPIRES_AT), self._instant),
            **dict.fromkeys((Meaning.CLICKS, Meaning.MAX_CLICKS), cells.count),
            **dict.fromkeys((Meaning.BANNED, Meaning.DELETED), self._since),
            **dict.fromkeys((Meaning.PAUSED, Meaning.ARCHIVED), lambda cell: bool(self._since(cell))),
            Meaning.PROTECTED: lambda cell: cells.flag(cell) is not False,
            Meaning.ACTIVE: lambda cell: not cells.text(cell) or cells.flag(cell) is True,
            Meaning.STATUS: _status,
            Meaning.SETTINGS: _settings,
        }
        attributes = {Meaning.BANNED: "banned_at", Meaning.DELETED: "deleted_at"}
        self._columns: list[tuple[int, str, str, Callable[[Any], Any]]] = [
            (
                index,
                layout.columns[index].name,
                attributes.get(meaning, meaning.value),
                readers.get(meaning, cells.text),
            )
            for meaning, index in layout.positions().items()
        ]
        self._empty_path_is_root = layout.source == "Short.io"

    def read(self, row: Sequence[Any]) -> FileLink:
        link = FileLink()
        for index, name, attribute, read in self._columns:
            try:
                setattr(link, attribute, read(row[index]))
            except ValueError as error:
                raise Refusal(
                    ErrorCode.INVALID, f"{name}: “{cells.text(row[index])[:60]}” {error}."
                ) from None
        link.names = self._names(link)
        if link.status or not link.active:
            self._apply_status(link)
        return link

    def _names(self, link: FileLink) -> list[tuple[str, str]]:
        """The one that people chose comes first."""
        host, path = self._split(link.short_url) if link.short_url else ("", "")
        host = _host(link.domain) if link.domain else host
        slug = path
        if link.slug:
            slug_host, slug = self._split(link.slug) if "://" in link.slug else ("", self._slug(link.slug))
            host = host or slug_host
            if path != slug and path.isdigit() and path.lstrip("0") == slug:
                slug = path  # a spreadsheet took "007" for a number
        if slug == "_root" or (not slug and (link.short_url or link.slug or self._empty_path_is_root)):
            message = "It is a domain's own address, not a link. Set that domain's root redirect instead."
            raise Refusal(ErrorCode.INVALID, message)
        names = [(host, slug)] if slug else []
        if link.custom_urls or link.other_aliases:
            custom, other = (
                [self._split(url) for url in urls] for urls in (link.custom_urls, link.other_aliases)
            )
            names = [(its_host or host, slug) for its_host, slug in (*custom, *names, *other)]
        return names

    def _split(self, short_url: str) -> tuple[str, str]:
        if found := _SHORT_URL.match(short_url):
            return (found[1] or found[2]).lower(), self._slug(found[3].lstrip("/").removeprefix(self._base))
        return "", self._slug(short_url)

    def _slug(self, path: str) -> str:
        return unquote(path).strip("/")

    def _since(self, cell: Any) -> datetime | None:
        """A yes or a no, or the time since when."""
        if (flag := cells.flag(cell)) is not None:
            return self._now if flag else None
        try:
            return self._instant(cell)
        except ValueError:
            raise ValueError("is not a yes, a no or a date") from None

    def _apply_status(self, link: FileLink) -> None:
        state = _STATUSES.get(link.status)
        still_open = link.status == "expired" and not (link.expires_at and link.expires_at <= self._now)
        link.paused = link.paused or not link.active or state == "paused" or still_open
        link.archived = link.archived or state == "archived"
        if state in ("banned_at", "deleted_at"):
            setattr(link, state, getattr(link, state) or self._now)


def _host(domain: str) -> str:
    return domain.lower().rpartition("://")[2].partition("/")[0]


def _status(cell: Any) -> str:
    status = plain_name(cells.text(cell))
    if status in _OPEN:
        return ""
    if status in _STATUSES or status == "expired":
        return status
    raise ValueError("is not a known status, so the link might be one that should stay closed")


def _settings(cell: Any) -> Settings | None:
    try:
        if isinstance(cell, dict):
            return msgspec.convert(cell, Settings)
        return msgspec.json.decode(written, type=Settings) if (written := cells.text(cell)) else None
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise ValueError(f"is not as Waypost wrote it: {error}") from None
