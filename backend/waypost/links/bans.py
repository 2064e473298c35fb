"""Banning links, in any workspace. Nothing that an owner can call lifts a ban."""

from collections.abc import Sequence

from waypost.core.actor import Actor, Permission
from waypost.core.instants import utc_now
from waypost.db.models.links import Link
from waypost.links.edit import editing
from waypost.links.prepare import MAX_BULK
from waypost.links.save import lock_links, save_links
from waypost.services import Services


async def set_banned(
    services: Services, actor: Actor, link_ids: Sequence[int], *, banned: bool
) -> list[Link]:
    """Takes any number of ids, and gives the links whose state it changed."""
    actor.require(Permission.ADMIN)
    changed: list[Link] = []
    for start in range(0, len(link_ids), MAX_BULK):
        ids = link_ids[start : start + MAX_BULK]
        async with editing(services, len(ids)) as edit:
            links = (await lock_links(Link.filter(banned_at__isnull=banned), ids)).values()
            for link in links:
                link.banned_at = utc_now() if banned else None
            await save_links(edit, "ban" if banned else "unban", actor, dict.fromkeys(links, ("banned_at",)))
        changed += links
    return changed
