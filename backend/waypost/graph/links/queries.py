import strawberry

from waypost.graph.common import PageInfo, resolver
from waypost.graph.context import Info
from waypost.graph.links.types import Link, LinkConnection
from waypost.links.find import find_link, list_links


@strawberry.type
class LinkQueries:
    @resolver("The workspace's link that a visit to this slug would reach.")
    async def link(self, info: Info, slug: str, domain: str | None = None) -> Link | None:
        link = await find_link(info.context.services, info.context.actor, slug, domain)
        return Link.of(link) if link else None

    @resolver("The workspace's links, newest first. `first` is 50 unless given, at most 500.")
    async def links(
        self, info: Info, first: int | None = None, after: str | None = None, search: str | None = None
    ) -> LinkConnection:
        page = await list_links(info.context.actor, first, after, search)
        return LinkConnection(
            nodes=[Link.of(link) for link in page.links],
            page_info=PageInfo(has_next_page=page.has_more, end_cursor=page.end_cursor),
        )
