import strawberry

from waypost.core.text import parse_id
from waypost.graph.common import BigInt, Payload, doc, mutation
from waypost.graph.context import Info
from waypost.graph.links.inputs import LinkCreateInput, LinkUpdateInput
from waypost.graph.links.types import Link, LinkPayload
from waypost.links.bin import delete_link, empty_bin, restore_links
from waypost.links.create import create_link
from waypost.links.history import revert_link
from waypost.links.prepare import only
from waypost.links.update import update_link


@strawberry.type(description="The result of emptying the bin.")
class BinEmptyPayload(Payload):
    count: BigInt = doc("How many links were erased.", default=0)


@strawberry.type
class LinkMutations:
    @mutation("Make a short link.")
    async def link_create(self, info: Info, input: LinkCreateInput) -> LinkPayload:
        link = await create_link(info.context.services, info.context.actor, input.read())
        return LinkPayload(link=Link.of(link))

    @mutation("Change a link. After a change of slug or domain, the old short URL keeps working.")
    async def link_update(self, info: Info, id: strawberry.ID, input: LinkUpdateInput) -> LinkPayload:
        link = await update_link(info.context.services, info.context.actor, parse_id(id), input.read())
        return LinkPayload(link=Link.of(link))

    @mutation(
        "Go back to a version from `linkHistory`. The password, a ban and the uses spent stay as they are."
    )
    async def link_revert(self, info: Info, id: strawberry.ID, version_id: strawberry.ID) -> LinkPayload:
        link = await revert_link(
            info.context.services, info.context.actor, parse_id(id), parse_id(version_id)
        )
        return LinkPayload(link=Link.of(link))

    @mutation("Put a link in the bin. Visitors get a 410, and no other workspace can take its alias.")
    async def link_delete(self, info: Info, id: strawberry.ID) -> LinkPayload:
        link = await delete_link(info.context.services, info.context.actor, parse_id(id))
        return LinkPayload(link=Link.of(link))

    @mutation("Take a link out of the bin. It needs a new `slug` only if its own has gone to another link.")
    async def link_restore(self, info: Info, id: strawberry.ID, slug: str | None = None) -> LinkPayload:
        link = only(await restore_links(info.context.services, info.context.actor, [parse_id(id)], slug))
        return LinkPayload(link=Link.of(link))

    @mutation("Erase the bin's links and their history for good. Their aliases stay the workspace's.")
    async def bin_empty(self, info: Info) -> BinEmptyPayload:
        return BinEmptyPayload(count=BigInt(await empty_bin(info.context.services, info.context.actor)))
