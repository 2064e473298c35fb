"""The answers that a short link can give. None may be cached, since its owner may change it."""

from collections.abc import Mapping
from functools import cache

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from waypost.core.records import DomainRecord, LinkStatus


class Reply(msgspec.Struct, frozen=True, gc=False):
    status: int
    location: bytes = b""
    body: bytes = b""
    headers: tuple[tuple[bytes, bytes], ...] = ()

    def all_headers(self) -> list[tuple[bytes, bytes]]:
        location = [(b"location", self.location)] if self.location else []
        length = (b"content-length", b"%d" % len(self.body))
        return [*location, (b"cache-control", b"no-store"), length, *self.headers]


class Notice(msgspec.Struct, frozen=True):
    status: int
    code: str
    title: str
    advice: str


_ASK = "Whoever shared it with you may have a newer one."
NOT_FOUND = Notice(
    404, "NOT_FOUND", "There is no link here", "Check the address for a slip, or ask whoever shared it."
)
UNAVAILABLE = Notice(
    503, "UNAVAILABLE", "This link cannot be opened just now", "The fault is ours. Try again in a moment."
)
STOPPED = {
    None: NOT_FOUND,
    LinkStatus.SCHEDULED: NOT_FOUND,
    LinkStatus.USED_UP: Notice(410, "USED_UP", "This link has been used up", _ASK),
    LinkStatus.BANNED: Notice(
        410, "BANNED", "This link has been blocked", "The people who run this site have turned it off."
    ),
    LinkStatus.PAUSED: Notice(410, "PAUSED", "This link is paused", "Its owner has turned it off for now."),
    LinkStatus.EXPIRED: Notice(410, "EXPIRED", "This link has expired", _ASK),
    LinkStatus.DELETED: Notice(410, "DELETED", "This link has been removed", _ASK),
}

_templates = Environment(
    loader=PackageLoader("waypost.redirect"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGE_HEADERS = (
    (b"content-type", b"text/html; charset=utf-8"),
    (b"content-security-policy", b"default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-robots-tag", b"noindex"),
)


def page(status: int, template: str, **values: object) -> Reply:
    body = _templates.get_template(template).render({"card": None, **values}).encode()
    return Reply(status, body=body, headers=_PAGE_HEADERS)


def as_json(status: int, value: object) -> Reply:
    return Reply(status, body=msgspec.json.encode(value), headers=((b"content-type", b"application/json"),))


def with_headers(reply: Reply, headers: Mapping[str, str]) -> Reply:
    added = tuple((name.lower().encode(), value.encode()) for name, value in headers.items())
    return msgspec.structs.replace(reply, headers=reply.headers + added)


def not_found(domain: DomainRecord, as_page: bool) -> Reply:
    return Reply(302, domain.not_found_url.encode()) if domain.not_found_url else notice(NOT_FOUND, as_page)


@cache
def notice(what: Notice, as_page: bool) -> Reply:
    if as_page:
        reply = page(what.status, "notice.html", notice=what)
    else:
        reply = as_json(what.status, {"error": {"code": what.code, "message": f"{what.title}."}})
    return with_headers(reply, {"Retry-After": "5"}) if what is UNAVAILABLE else reply
