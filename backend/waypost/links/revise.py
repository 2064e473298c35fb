"""The steps that every change by an owner goes through, for one link or a thousand."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from waypost.core.actor import Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.db.link_rows import new_link
from waypost.db.models.links import Link, LinkCheck
from waypost.db.scope import scoped_by_id, workspace_of
from waypost.links.claims import Claims
from waypost.links.edit import editing
from waypost.links.fields import check_together, urls_of
from waypost.links.prepare import check_bulk
from waypost.links.save import locked, save_links
from waypost.services import Services

# Gives the columns to set on the link as it is stored, or refuses.
Revision = Callable[[Link], Mapping[str, Any]]


async def revise_links(
    services: Services,
    actor: Actor,
    action: str,
    rows: Sequence[tuple[int, Revision | Refusal]],
    *,
    in_bin: bool = False,
) -> list[Link | Refusal]:
    """One transaction, with an outcome for each row. A row that changes nothing leaves no trace."""
    workspace_id = workspace_of(actor, Permission.LINKS_WRITE)
    check_bulk(rows, "ids")
    outcomes: list[Link | Refusal] = []
    changed: dict[Link, set[str]] = {}
    # Two changes a row, since lowering a limit may also use the link up.
    async with editing(services, 2 * len(rows)) as edit:
        own = await scoped_by_id(locked(Link.all()), workspace_id, [link_id for link_id, _ in rows])
        stored = {
            link.id: link for link in own.values() if bool(link.deleted_at) == in_bin and not link.purged
        }
        seen, claims = set(), Claims()
        for link_id, revision in rows:
            try:
                if link_id not in stored:
                    raise no_such_link(in_bin=in_bin)
                if link_id in seen:
                    raise Refusal(ErrorCode.INVALID, "This link is in the list twice.", "id")
                seen.add(link_id)
                if isinstance(revision, Refusal):
                    raise revision
                link, columns = await _revised(stored[link_id], revision, claims)
            except Refusal as refusal:
                outcomes.append(refusal)
                continue
            outcomes.append(link)
            if columns:
                changed[link] = columns
        await claims.save()
        await save_links(edit, action, actor, changed)
        ended = [link for link, columns in changed.items() if "used_up" in columns and link.used_up]
        await save_links(edit, "use_up", None, dict.fromkeys(ended, ()))
        if unchecked := [link.id for link in changed if _outdates_check(stored[link.id], link)]:
            await LinkCheck.filter(link_id__in=unchecked).delete()
    return outcomes


def no_such_link(*, in_bin: bool = False) -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, f"There is no such link{' in the bin' if in_bin else ''}.", "id")


async def _revised(stored: Link, revision: Revision, claims: Claims) -> tuple[Link, set[str]]:
    """A copy, so that a refusal leaves nothing half changed, and the columns in which it differs."""
    values = revision(stored)
    link = new_link(**{**vars(stored), **values})
    check_together(link)
    link.used_up = link.max_clicks is not None and link.uses >= link.max_clicks
    if _outdates_check(stored, link):
        link.broken_at = None
    columns = {name for name in (*values, "used_up", "broken_at") if vars(link)[name] != vars(stored)[name]}
    # While it was in the bin, its workspace may have given its alias to another link.
    if "slug" in columns or "domain_id" in columns or (stored.deleted_at and not link.deleted_at):
        await claims.check_not_removed(link.domain_id)
        await claims.check_alias(link, link.slug)
        await claims.take_alias(link, link.slug)
    return link, columns


def _outdates_check(stored: Link, link: Link) -> bool:
    return urls_of(stored) != urls_of(link) or bool(link.password_hash or link.max_clicks)
