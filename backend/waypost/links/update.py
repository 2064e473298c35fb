"""Changing and deleting links."""

from typing import Any, cast

from waypost.core.actor import Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.db.models.links import Alias, Link
from waypost.db.scope import scoped
from waypost.links.claims import Claims
from waypost.links.edit import Edit, editing
from waypost.links.fields import LinkFields, check_together, clean_fields, destination_policy
from waypost.services import Services


async def update_link(services: Services, actor: Actor, link_id: int, given: LinkFields) -> Link:
    async with editing(services) as edit:
        link = await _link_to_change(actor, link_id)
        if "slug" in given and not (given["slug"] or "").strip():
            raise Refusal(ErrorCode.INVALID, "A link cannot be without an alias.", "slug")
        # What is sent back untouched is not judged again, so that a link made under other rules stays whole.
        cleaned = clean_fields(services, _differences(link, given), destination_policy(services))
        if changes := _differences(link, cleaned):
            link.update_from_dict(dict(changes))
            check_together(link)
            if "slug" in changes:
                claims = Claims()
                await claims.take_alias(link)
                await claims.save()
            await _save(edit, "update", actor, link, list(changes))
    return link


async def delete_link(services: Services, actor: Actor, link_id: int) -> Link:
    async with editing(services) as edit:
        link = await _link_to_change(actor, link_id)
        link.deleted_at = utc_now()
        await _save(edit, "delete", actor, link, ["deleted_at"])
    return link


async def _link_to_change(actor: Actor, link_id: int) -> Link:
    link = await scoped(Link, actor, Permission.LINKS_WRITE).get_or_none(id=link_id, deleted_at=None)
    if link is None:
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such link.", "id")
    return link


def _differences(link: Link, fields: LinkFields) -> LinkFields:
    different: dict[str, Any] = {
        name: value for name, value in fields.items() if value != getattr(link, name)
    }
    return cast(LinkFields, different)


async def _save(edit: Edit, action: str, actor: Actor, link: Link, columns: list[str]) -> None:
    await link.save(update_fields=columns)
    edit.log(action, actor, link, {alias.key for alias in await Alias.filter(link_id=link.id)})
