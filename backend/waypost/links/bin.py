"""Deleting links into the bin, taking them out again, and emptying it."""

from collections.abc import Sequence
from typing import Any

from waypost.core.actor import Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.db import sql
from waypost.db.extras.link_indexes import IN_BIN
from waypost.db.link_rows import unset_value
from waypost.db.models.links import Link
from waypost.db.scope import workspace_of
from waypost.links.fields import check_urls, destination_policy
from waypost.links.prepare import MAX_BULK, only
from waypost.links.revise import revise_links
from waypost.links.update import columns_to_set
from waypost.links.versions import RESTORABLE
from waypost.services import Services

_ERASED = {*RESTORABLE, "password_hash", "password_set_at"} - {"slug", "domain_id", "destination"}


async def delete_link(services: Services, actor: Actor, link_id: int) -> Link:
    return only(await delete_links(services, actor, [link_id]))


async def delete_links(services: Services, actor: Actor, link_ids: Sequence[int]) -> list[Link | Refusal]:
    deleted = {"deleted_at": utc_now()}
    return await revise_links(services, actor, "delete", [(each, lambda _: deleted) for each in link_ids])


async def restore_links(
    services: Services, actor: Actor, link_ids: Sequence[int], slug: str | None = None
) -> list[Link | Refusal]:
    """`slug` is for a link whose own has gone to another since."""

    def restore(link: Link) -> dict[str, Any]:
        check_urls(link, destination_policy(services))
        return {"deleted_at": None, **columns_to_set(services, {"slug": slug or link.slug}, link)}

    return await revise_links(services, actor, "restore", [(each, restore) for each in link_ids], in_bin=True)


async def purge_links(services: Services, actor: Actor, link_ids: Sequence[int]) -> list[Link | Refusal]:
    """Erase links in the bin, and their history. Their aliases stay the workspace's, and answer 410."""
    return await revise_links(services, actor, "purge", [(each, _erase) for each in link_ids], in_bin=True)


async def empty_bin(services: Services, actor: Actor) -> int:
    """Gives the number of links erased. Other edits get their turns in between."""
    workspace_id = workspace_of(actor, Permission.LINKS_WRITE)
    query = f"SELECT id FROM links WHERE workspace_id = $1 AND {IN_BIN} AND banned_at IS NULL LIMIT $2"
    erased = 0
    while rows := await sql.fetch(query, workspace_id, MAX_BULK):
        outcomes = await purge_links(services, actor, [row[0] for row in rows])
        done = sum(isinstance(outcome, Link) for outcome in outcomes)
        if not done:
            break
        erased += done
    return erased


def _erase(link: Link) -> dict[str, Any]:
    if link.banned_at:
        raise Refusal(ErrorCode.INVALID, "A banned link stays in the bin until its ban is lifted.", "id")
    return {"purged": True, "destination": "", **{name: unset_value(name) for name in _ERASED}}
