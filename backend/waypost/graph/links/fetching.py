"""What makes the server call a destination."""

import strawberry

from waypost.core.qr_design import QrFormat
from waypost.core.text import parse_id
from waypost.graph.common import Payload, doc, mutation, resolver
from waypost.graph.context import Info
from waypost.graph.links.qr import as_data_url
from waypost.graph.links.types import Link, LinkPayload, SocialCard
from waypost.links.health import check_link, checks_are_scheduled, schedule_checks
from waypost.links.pages import describe_page, fetch_picture


@strawberry.type(description="The result of fetching a page.")
class PagePayload(Payload):
    page: SocialCard | None = doc(
        "What the page says of itself, or null if it could not be read.", default=None
    )


@strawberry.type(description="The result of fetching a picture.")
class ImagePayload(Payload):
    data_url: str | None = doc("A PNG of at most 512 pixels a side, as a data: URL.", default=None)


@strawberry.type
class FetchQueries:
    @resolver("Whether the workspace's destinations are checked on a schedule.")
    async def link_checks_enabled(self, info: Info) -> bool:
        return await checks_are_scheduled(info.context.actor)


@strawberry.type
class FetchMutations:
    @mutation("Fetch a page for its title, description and picture. Nothing is stored.")
    async def page_fetch(self, info: Info, url: str) -> PagePayload:
        card = await describe_page(info.context.services, info.context.actor, url)
        return PagePayload(page=SocialCard.of(card))

    @mutation("Fetch a picture of at most 2 MB, to preview a social card. Nothing is stored.")
    async def image_fetch(self, info: Info, url: str) -> ImagePayload:
        png = await fetch_picture(info.context.services, info.context.actor, url)
        return ImagePayload(data_url=as_data_url(QrFormat.PNG, png))

    @mutation("Check a link's destinations now. The result is its `health`.")
    async def link_check(self, info: Info, id: strawberry.ID) -> LinkPayload:
        link = await check_link(info.context.services, info.context.actor, parse_id(id))
        return LinkPayload(link=Link.of(link))

    @mutation("Turn the scheduled check of the workspace's destinations on or off.")
    async def link_checks_set(self, info: Info, enabled: bool) -> Payload:
        await schedule_checks(info.context.actor, enabled=enabled)
        return Payload()
