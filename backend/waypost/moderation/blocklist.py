"""The hosts that no link may lead to. New URLs are checked in links.fields; existing ones in sweep.py."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from tortoise.functions import Count

from waypost.accounts import audit
from waypost.accounts.audit import Action
from waypost.core.actor import Actor, Permission
from waypost.core.blocklist import entry_for, host_of_url, listed_as
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.records import DOMAINS_KEY
from waypost.core.text import clean_line
from waypost.db.models.links import Domain
from waypost.db.models.moderation import Ban, BlockedHost
from waypost.db.paging import Page, newest_first
from waypost.links.edit import editing
from waypost.moderation.sweep import sweep_some
from waypost.services import Services

MAX_HOSTS_A_CALL = 1000
MAX_HOSTS = 100_000
# The caller waits this long for existing links to be dealt with. The background worker does the rest.
_WAIT_SECONDS = 3


async def block_hosts(
    services: Services, actor: Actor, texts: Sequence[str], reason: str
) -> list[BlockedHost]:
    actor.require(Permission.ADMIN)
    hosts, reason = _entries(texts), clean_line(reason, "reason", 500)
    async with _changing(services, actor):
        known = {row.host: row for row in await BlockedHost.filter(host__in=hosts)}
        new = [host for host in hosts if host not in known or known[host].is_removed]
        if await BlockedHost.all().count() + len(new) > MAX_HOSTS:
            raise Refusal(ErrorCode.TOO_LONG, f"The blocklist holds at most {MAX_HOSTS:,} hosts.", "hosts")
        await BlockedHost.filter(host__in=new).update(
            is_removed=False, reason=reason, created_at=utc_now(), sweeps=0, swept_to=0
        )
        await BlockedHost.bulk_create(
            BlockedHost(host=host, reason=reason) for host in new if host not in known
        )
        if new:
            await _clear_domain_redirects(set(new))
            await audit.record(actor, Action.HOST_BLOCKED, ", ".join(new))
    return await BlockedHost.filter(host__in=hosts).order_by("id")


async def unblock_host(services: Services, actor: Actor, host_id: int) -> None:
    """The links that were banned for it alone work again."""
    actor.require(Permission.ADMIN)
    async with _changing(services, actor):
        blocked = await BlockedHost.get_or_none(id=host_id, is_removed=False)
        if blocked is None:
            raise Refusal(ErrorCode.NOT_FOUND, "There is no such host on the blocklist.", "id")
        await BlockedHost.filter(id=host_id).update(is_removed=True)
        await audit.record(actor, Action.HOST_UNBLOCKED, blocked.host)


async def list_blocked(
    actor: Actor, first: int | None, after: str | None, search: str | None
) -> Page[BlockedHost]:
    actor.require(Permission.ADMIN)
    rows = BlockedHost.filter(is_removed=False, host__icontains=clean_line(search or "", "search", 253))
    return await newest_first(rows, first, after)


async def ban_counts(actor: Actor, host_ids: Sequence[int]) -> list[int]:
    actor.require(Permission.ADMIN)
    counted = Ban.filter(blocked_host_id__in=host_ids).annotate(links=Count("id")).group_by("blocked_host_id")
    counts = {row[0]: row[1] for row in await counted.values_list("blocked_host_id", "links")}
    return [counts.get(host_id, 0) for host_id in host_ids]


@asynccontextmanager
async def _changing(services: Services, actor: Actor) -> AsyncIterator[None]:
    async with editing(services) as edit:
        yield
        edit.log("domains", actor, None, [DOMAINS_KEY])  # every process rereads the blocklist with them
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline and await sweep_some(services):
        pass


async def _clear_domain_redirects(hosts: set[str]) -> None:
    for domain in await Domain.all():
        for column in ("root_url", "not_found_url"):
            if (url := getattr(domain, column)) and listed_as(host_of_url(url), hosts):
                await Domain.filter(id=domain.id).update(**{column: None})


def _entries(texts: Sequence[str]) -> list[str]:
    if len(texts) > MAX_HOSTS_A_CALL:
        raise Refusal(ErrorCode.TOO_LONG, f"Block at most {MAX_HOSTS_A_CALL:,} hosts at a time.", "hosts")
    entries = []
    for text in filter(str.strip, texts):
        entry = entry_for(text[:8000])
        if entry is None:
            raise Refusal(ErrorCode.INVALID, f"“{text[:100]}” is not a host, such as example.com.", "hosts")
        entries.append(entry)
    if not entries:
        raise Refusal(ErrorCode.INVALID, "Name at least one host.", "hosts")
    return list(dict.fromkeys(entries))
