"""Banning links, in any workspace. Nothing that an owner can call lifts a ban."""

from collections.abc import Collection, Sequence
from typing import Any

from tortoise.queryset import QuerySet

from waypost.accounts import audit
from waypost.accounts.audit import Action
from waypost.core.actor import Actor, Permission
from waypost.core.blocklist import entries_covering, host_of_url, listed_as
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.text import clean_line
from waypost.db import sql
from waypost.db.models.accounts import User
from waypost.db.models.links import Link
from waypost.db.models.moderation import AbuseReport, Ban, BlockedHost
from waypost.links.edit import Edit, editing
from waypost.links.fields import urls_of
from waypost.links.save import lock_links, save_links
from waypost.links.urls import short_url
from waypost.services import Services

# Other edits wait while one batch is written.
BATCH = 250


async def ban_link(services: Services, actor: Actor, link_id: int, reason: str) -> Link:
    """It also settles the link's reports."""
    actor.require(Permission.ADMIN)
    reason = clean_line(reason, "reason", 500)
    async with editing(services) as edit:
        link = await _locked(link_id)
        await Ban.filter(link_id=link_id).delete()
        await write_bans(edit, actor, {link: Ban(link_id=link_id, reason=reason)})
        await AbuseReport.filter(link_id=link_id).delete()
        subject = short_url(services, link) + (f": {reason}" if reason else "")
        await audit.record(actor, Action.LINK_BANNED, subject, link.workspace_id)
    return link


async def unban_link(services: Services, actor: Actor, link_id: int) -> Link:
    actor.require(Permission.ADMIN)
    async with editing(services) as edit:
        link = await _locked(link_id)
        if blocked := (await blocked_hosts_of([link])).get(link):
            raise Refusal(ErrorCode.INVALID, f"This link leads to {blocked.host}. Unblock that first.", "id")
        if link.banned_at:
            await _write_unbans(edit, actor, [link])
            await audit.record(actor, Action.LINK_UNBANNED, short_url(services, link), link.workspace_id)
    return link


async def ban_links_of(services: Services, actor: Actor, user: User) -> None:
    """Every link that the user made, in any workspace."""
    actor.require(Permission.ADMIN)
    open_links = Link.filter(creator_id=user.id, banned_at=None, purged=False)
    ids = await _ids_of(open_links, "id")
    for start in range(0, len(ids), BATCH):
        async with editing(services, BATCH) as edit:
            links = await lock_links(open_links, ids[start : start + BATCH])
            await write_bans(edit, actor, {link: _ban_with(link, user) for link in links.values()})


async def lift_some(services: Services, actor: Actor | None, bans: QuerySet[Ban]) -> bool:
    """One batch of bans whose cause has ended; False if there is none. A link may have another cause."""
    if not await bans.exists():
        return False
    async with editing(services, BATCH) as edit:
        ids = await _ids_of(bans.limit(BATCH), "link_id")
        links = list((await lock_links(Link.all(), ids)).values())
        await Ban.filter(link_id__in=ids).delete()
        makers = User.filter(id__in={link.creator_id or 0 for link in links})
        by_user = {user.id: user for user in await makers.filter(suspended_at__isnull=False)}
        still = {
            link: _ban_with(link, by_user[link.creator_id]) for link in links if link.creator_id in by_user
        }
        still |= {link: ban_for(link, host) for link, host in (await blocked_hosts_of(links)).items()}
        await write_bans(edit, actor, still)
        await _write_unbans(edit, actor, [link for link in links if link not in still])
    return True


async def write_bans(edit: Edit, actor: Actor | None, bans: dict[Link, Ban]) -> None:
    """The links are locked, and have no row in `bans` yet."""
    await Ban.bulk_create(bans.values())
    newly = [link for link in bans if not link.banned_at]
    for link in newly:
        link.banned_at = utc_now()
    await save_links(edit, "ban", actor, dict.fromkeys(newly, ("banned_at",)))


def ban_for(link: Link, blocked: BlockedHost) -> Ban:
    return Ban(link_id=link.id, reason=f"{blocked.host} is blocked", blocked_host_id=blocked.id)


async def blocked_hosts_of(links: Collection[Link]) -> dict[Link, BlockedHost]:
    """Those links that can lead to a blocked host. It asks the database, so in an edit it is exact."""
    hosts = {link: {host_of_url(url) for url in urls_of(link).values() if url} for link in links}
    wanted = {entry for host in set[str]().union(*hosts.values()) for entry in entries_covering(host)}
    query = f"SELECT id, host FROM blocked_hosts WHERE NOT is_removed AND host {sql.one_of('$1')}"
    blocked = {
        host: BlockedHost(id=row_id, host=host) for row_id, host in await sql.fetch(query, list(wanted))
    }
    found = ((link, listed_as(host, blocked)) for link in links for host in hosts[link])
    return {link: blocked[entry] for link, entry in found if entry}


async def reasons_of(actor: Actor, link_ids: Sequence[int]) -> list[str | None]:
    actor.require(Permission.ADMIN)
    reasons = {ban.link_id: ban.reason for ban in await Ban.filter(link_id__in=link_ids)}
    return [reasons.get(link_id) or None for link_id in link_ids]


async def _ids_of(rows: QuerySet[Any], column: str) -> list[int]:
    return [row[0] for row in await rows.values_list(column)]


def _ban_with(link: Link, suspended: User) -> Ban:
    return Ban(link_id=link.id, reason=f"{suspended.email} is suspended", suspended_user_id=suspended.id)


async def _write_unbans(edit: Edit, actor: Actor | None, links: list[Link]) -> None:
    await Ban.filter(link_id__in=[link.id for link in links]).delete()
    for link in links:
        link.banned_at = None
    await save_links(edit, "unban", actor, dict.fromkeys(links, ("banned_at",)))


async def _locked(link_id: int) -> Link:
    links = await lock_links(Link.filter(purged=False), [link_id])
    if not links:
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such link.", "id")
    return links[link_id]
