"""Reading a web page's title and social card, for the editor."""

import asyncio
import re
from contextlib import suppress
from email.message import Message
from html.parser import HTMLParser

from ada_url import join_url

from waypost.cache.limits import Limit
from waypost.core.actor import Actor, Permission
from waypost.core.destination import MAX_LENGTH, clean_destination
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.records import Card
from waypost.core.text import CONTROL_CHARACTER
from waypost.db.scope import workspace_of
from waypost.links.fields import destination_policy
from waypost.links.outbound import MAX_BYTES, Answer, FetchError, Outbound
from waypost.links.qr_codes import paint
from waypost.links.twins import links_to
from waypost.services import Services

FETCHES = Limit("fetches of pages", 60)

_GUARDED = "deleted_at IS NULL AND (password_hash IS NOT NULL OR max_clicks IS NOT NULL)"
_META_CHARSET = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)


async def describe_page(services: Services, actor: Actor, url: str) -> Card:
    return await asyncio.to_thread(_card_in, await _get(services, actor, url, "text/html", MAX_BYTES))


async def fetch_picture(services: Services, actor: Actor, url: str) -> bytes:
    """As a small PNG, since the admin app loads nothing from another origin."""
    from waypost.core import pictures

    answer = await _get(services, actor, url, "image/png, image/jpeg, image/webp", pictures.MAX_BYTES + 1)
    return await paint(services, actor, lambda: pictures.redraw(answer.body, "url"))


async def _get(services: Services, actor: Actor, text: str, accept: str, max_bytes: int) -> Answer:
    workspace_id = workspace_of(actor, Permission.LINKS_WRITE)
    url = clean_destination(text, destination_policy(services), "url")
    await services.limiter.spend(FETCHES, str(actor.user_id))
    if await links_to(workspace_id, [url], _GUARDED):
        raise never_fetched("url")
    try:
        answer = await services.part(Outbound).request(
            "GET", url, headers={"Accept": accept}, max_bytes=max_bytes
        )
    except FetchError as error:
        raise Refusal(ErrorCode.INVALID, f"It could not be fetched. {error}", "url") from None
    if answer.status != 200:
        raise Refusal(ErrorCode.INVALID, f"It answered with status {answer.status}.", "url")
    return answer


def never_fetched(field: str) -> Refusal:
    message = "The destination of a link with a password or a click limit is never fetched."
    return Refusal(ErrorCode.INVALID, message, field)


class _Head(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, str] = {}
        self._in_title = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_title = tag == "title" and "title" not in self.found
        values = dict(attrs)
        if tag == "meta" and (name := values.get("property") or values.get("name")):
            self.found.setdefault(f"meta {name.lower()}", values.get("content") or "")

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False

    def handle_data(self, data: str) -> None:
        if self._in_title:
            self.found["title"] = self.found.get("title", "") + data

    def first(self, limit: int, *names: str) -> str | None:
        lines = (" ".join(CONTROL_CHARACTER.sub(" ", self.found.get(name, "")).split()) for name in names)
        return next((line[:limit] for line in lines if line), None)


def _card_in(answer: Answer) -> Card:
    kind = Message()
    kind["Content-Type"] = answer.headers.get("Content-Type", "text/html")
    if "html" not in kind.get_content_type():
        return Card()
    head = _Head()
    with suppress(AssertionError, LookupError, ValueError):  # markup or an encoding that Python cannot read
        head.feed(answer.body.decode(_encoding(kind, answer.body), "replace"))
    image = head.first(MAX_LENGTH, "meta og:image", "meta twitter:image")
    return Card(
        head.first(200, "meta og:title", "title"),
        head.first(500, "meta og:description", "meta description"),
        _web_url(answer.url, image) if image else None,
    )


def _encoding(kind: Message, body: bytes) -> str:
    declared = _META_CHARSET.search(body[:4096])
    return kind.get_content_charset() or (declared[1].decode() if declared else "utf-8")


def _web_url(base: str, text: str) -> str | None:
    try:
        url = join_url(base, text)
    except ValueError:
        return None
    return url if url.startswith(("http://", "https://")) else None
