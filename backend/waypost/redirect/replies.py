"""The answers that a short link can give. None may be cached, since its owner may change it."""

from functools import cache

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from waypost.core.records import LinkStatus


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
    LinkStatus.SCHEDULED: NOT_FOUND,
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
    return Reply(
        status, body=_templates.get_template(template).render(values).encode(), headers=_PAGE_HEADERS
    )


@cache
def notice(what: Notice, as_page: bool) -> Reply:
    if as_page:
        reply = page(what.status, "notice.html", notice=what)
    else:
        body = msgspec.json.encode({"error": {"code": what.code, "message": f"{what.title}."}})
        reply = Reply(what.status, body=body, headers=((b"content-type", b"application/json"),))
    retry = ((b"retry-after", b"5"),) if what is UNAVAILABLE else ()
    return msgspec.structs.replace(reply, headers=reply.headers + retry)
