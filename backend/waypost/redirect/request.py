"""Reading a request for a short link."""

import re

from msgspec import Struct

from waypost.core.forwarding import safe_path
from waypost.core.proxies import TrustedProxies
from waypost.core.records import DomainRecord
from waypost.core.resolve import Match
from waypost.core.visit import Visit

RawHeaders = list[tuple[bytes, bytes]]

# What is journaled of each part. No honest client comes near these.
_USER_AGENT_BYTES = 512
REFERRER_BYTES = 1024
_LANGUAGE_BYTES = 128
_SLASH = re.compile(b"/|%2[fF]")


class LinkRequest(Struct, frozen=True, gc=False):
    domain: DomainRecord
    # Decoded, without the base path or the first slash.
    path: str
    visit: Visit
    headers: dict[bytes, bytes]
    # As it was sent, without the base path.
    raw_path: bytes

    def path_after(self, found: Match) -> str:
        """What follows the alias, as it was sent."""
        if not found.forwards:
            return ""
        rest = _SLASH.split(self.raw_path, found.slug.count("/") + 2)[-1]
        return safe_path(rest.decode("latin-1"))

    @property
    def wants_page(self) -> bool:
        return b"text/html" in self.headers.get(b"accept", b"")


def read_visit(
    head: bool, query: bytes, peer: str, raw: RawHeaders, headers: dict[bytes, bytes], proxies: TrustedProxies
) -> Visit:
    """`headers` is `dict(raw)`, which the caller has at hand. Latin-1 keeps every byte as it was sent."""
    header = headers.get
    purpose = header(b"sec-purpose") or header(b"purpose") or header(b"x-purpose") or header(b"x-moz")
    return Visit(
        proxies.visitor(peer, raw) if b"x-forwarded-for" in headers else peer,
        header(b"user-agent", b"")[:_USER_AGENT_BYTES].decode("latin-1"),
        header(b"referer", b"")[:REFERRER_BYTES].decode("latin-1"),
        header(b"accept-language", b"")[:_LANGUAGE_BYTES].decode("latin-1"),
        query.decode("latin-1"),
        head,
        purpose is not None and purpose.lower().startswith((b"prefetch", b"preview", b"prerender")),
    )
