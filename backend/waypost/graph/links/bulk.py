"""Changing up to 1,000 links in one call."""

from collections.abc import Sequence
from typing import Self

import strawberry

from waypost.core.errors import Refusal
from waypost.core.text import parse_id
from waypost.db.models import links as models
from waypost.graph.common import Payload, UserError, doc, mutation
from waypost.graph.context import Info
from waypost.graph.links.inputs import LinkCreateInput, LinkUpdateInput
from waypost.graph.links.types import Link, LinkPayload
from waypost.links.bin import delete_links, purge_links, restore_links
from waypost.links.create import create_links
from waypost.links.fields import LinkFields
from waypost.links.update import tag_links, update_links


@strawberry.input(description="Changes to one link.")
class LinkBulkUpdateInput:
    id: strawberry.ID = doc("The link.")
    input: LinkUpdateInput = doc("What to change.")


@strawberry.type(
    description="The result of a call for many links. Its own `userErrors` refuse the whole call."
)
class LinkBulkPayload(Payload):
    results: list[LinkPayload] = doc(
        "One for each row, in order. A refused row leaves the others alone.", default_factory=list
    )

    @classmethod
    def of(cls, outcomes: Sequence[models.Link | Refusal]) -> Self:
        return cls(results=[_payload(outcome) for outcome in outcomes])


@strawberry.type
class BulkMutations:
    @mutation("Make up to 1,000 links.")
    async def link_bulk_create(self, info: Info, inputs: list[LinkCreateInput]) -> LinkBulkPayload:
        rows = [_read(each) for each in inputs]
        return LinkBulkPayload.of(await create_links(info.context.services, info.context.actor, rows))

    @mutation("Change up to 1,000 links, each in its own way.")
    async def link_bulk_update(self, info: Info, updates: list[LinkBulkUpdateInput]) -> LinkBulkPayload:
        rows = [(parse_id(update.id), _read(update.input)) for update in updates]
        return LinkBulkPayload.of(await update_links(info.context.services, info.context.actor, rows))

    @mutation("Add tags to up to 1,000 links, and remove others.")
    async def link_bulk_tag(
        self,
        info: Info,
        ids: list[strawberry.ID],
        add: list[str] | None = None,
        remove: list[str] | None = None,
    ) -> LinkBulkPayload:
        services, actor = info.context.services, info.context.actor
        return LinkBulkPayload.of(await tag_links(services, actor, _ids(ids), add or (), remove or ()))

    @mutation("Put up to 1,000 links in the bin.")
    async def link_bulk_delete(self, info: Info, ids: list[strawberry.ID]) -> LinkBulkPayload:
        return LinkBulkPayload.of(await delete_links(info.context.services, info.context.actor, _ids(ids)))

    @mutation("Take up to 1,000 links out of the bin.")
    async def link_bulk_restore(self, info: Info, ids: list[strawberry.ID]) -> LinkBulkPayload:
        return LinkBulkPayload.of(await restore_links(info.context.services, info.context.actor, _ids(ids)))

    @mutation("Erase up to 1,000 of the bin's links for good. Their aliases stay the workspace's.")
    async def link_bulk_purge(self, info: Info, ids: list[strawberry.ID]) -> LinkBulkPayload:
        return LinkBulkPayload.of(await purge_links(info.context.services, info.context.actor, _ids(ids)))


def _ids(ids: Sequence[str]) -> list[int]:
    return [parse_id(each) for each in ids]


def _read(row: LinkCreateInput | LinkUpdateInput) -> LinkFields | Refusal:
    try:
        return row.read()
    except Refusal as refusal:
        return refusal


def _payload(outcome: models.Link | Refusal) -> LinkPayload:
    if isinstance(outcome, Refusal):
        return LinkPayload(user_errors=[UserError.of(outcome)])
    return LinkPayload(link=Link.of(outcome))
