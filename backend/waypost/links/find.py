"""Looking links up and listing them."""

from collections.abc import Sequence
from dataclasses import dataclass

from tortoise.expressions import Q

from waypost.core.actor import Actor, Permission
from waypost.core.cursors import decode_cursor, encode_cursor, page_size
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import to_micros
from waypost.core.records import DEFAULT_DOMAIN_ID
from waypost.core.text import clean_line
from waypost.db.models.clicks import LinkCount
from waypost.db.models.links import Link
from waypost.db.scope import scoped
from waypost.links.claims import Claims
from waypost.services import Services


@dataclass(frozen=True)
class LinkPage:
    links: list[Link]
    end_cursor: str | None
    has_more: bool


async def find_link(services: Services, actor: Actor, slug: str, host: str | None = None) -> Link | None:
    """The workspace's link that a visit to this slug would reach."""
    links = scoped(Link, actor, Permission.LINKS_READ)
    domain = services.cache.log.domains.get((host or "").lower())
    reached = await Claims().reached_by(domain.id if domain else DEFAULT_DOMAIN_ID, slug)
    return await links.get_or_none(id=reached.link.id, deleted_at=None) if reached else None


async def require_link(services: Services, actor: Actor, slug: str, host: str | None = None) -> Link:
    link = await find_link(services, actor, slug, host)
    if link is None:
        raise Refusal(ErrorCode.NOT_FOUND, "Your workspace has no such link.")
    return link


async def list_links(actor: Actor, first: int | None, after: str | None, search: str | None) -> LinkPage:
    """Newest first."""
    size = page_size(first)
    links = scoped(Link, actor, Permission.LINKS_READ).filter(deleted_at=None)
    if after:
        created_at, link_id = decode_cursor(after, 2)
        links = links.filter(Q(created_at__lt=created_at) | Q(id__lt=link_id), created_at__lte=created_at)
    for word in clean_line(search or "", "search", 200).split():
        links = links.filter(
            Q(slug__icontains=word) | Q(title__icontains=word) | Q(destination__icontains=word)
        )
    found = await links.order_by("-created_at", "-id").limit(size + 1)
    page = found[:size]
    cursor = encode_cursor(to_micros(page[-1].created_at), page[-1].id) if page else None
    return LinkPage(page, cursor, len(found) > size)


async def counts_of(actor: Actor, link_ids: Sequence[int]) -> list[LinkCount]:
    counts = await scoped(LinkCount, actor, Permission.LINKS_READ).filter(link_id__in=link_ids)
    by_link = {count.link_id: count for count in counts}
    return [by_link[link_id] for link_id in link_ids]
