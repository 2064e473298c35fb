from datetime import datetime

import strawberry

from waypost.core.text import parse_id
from waypost.graph.common import doc, given, mutation, optional
from waypost.graph.context import Info
from waypost.graph.links.types import Link, LinkPayload
from waypost.links.create import create_link
from waypost.links.update import delete_link, update_link

_DESTINATION = "Where visitors go. A missing scheme means https. At most 8,000 characters."


@strawberry.input
class _SharedFields:
    slug: str | None = optional("A custom alias: letters, digits, emoji, `-_.` and inner slashes.")
    title: str | None = optional("A name for people to know it by.")
    starts_at: datetime | None = optional("Before this, visitors get a 404.")
    expires_at: datetime | None = optional("From this instant, visitors get a 410.")


@strawberry.input(description="A new link. Without a slug, it gets a generated code.")
class LinkCreateInput(_SharedFields):
    destination: str = doc(_DESTINATION)


@strawberry.input(description="Changes to a link. An omitted field is kept, and null clears it.")
class LinkUpdateInput(_SharedFields):
    destination: str | None = optional(_DESTINATION)
    paused: bool | None = optional("While it is paused, visitors get a 410.")


@strawberry.type
class LinkMutations:
    @mutation("Make a short link.")
    async def link_create(self, info: Info, input: LinkCreateInput) -> LinkPayload:
        link = await create_link(info.context.services, info.context.actor, given(input))
        return LinkPayload(link=Link.of(link))

    @mutation("Change a link. After a change of slug, the old one keeps working.")
    async def link_update(self, info: Info, id: strawberry.ID, input: LinkUpdateInput) -> LinkPayload:
        link = await update_link(info.context.services, info.context.actor, parse_id(id), given(input))
        return LinkPayload(link=Link.of(link))

    @mutation("Delete a link. Visitors get a 410, and no other workspace can take its alias.")
    async def link_delete(self, info: Info, id: strawberry.ID) -> LinkPayload:
        link = await delete_link(info.context.services, info.context.actor, parse_id(id))
        return LinkPayload(link=Link.of(link))
