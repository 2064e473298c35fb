"""Checking that links' destinations still answer."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from enum import Enum

from waypost.core.actor import Actor, Permission
from waypost.core.instants import now_micros, to_micros, utc_now
from waypost.core.records import LinkStatus
from waypost.db import sql
from waypost.db.entries import record_of
from waypost.db.extras.link_indexes import LISTED
from waypost.db.models.links import CheckSchedule, Link, LinkCheck
from waypost.db.scope import scoped, scoped_by_id, workspace_of
from waypost.links.edit import editing
from waypost.links.fields import urls_of
from waypost.links.outbound import Failure, FetchError, Outbound
from waypost.links.pages import FETCHES, never_fetched
from waypost.links.revise import no_such_link
from waypost.links.save import lock_links, save_links
from waypost.services import Services

FAILURES_UNTIL_BROKEN = 3
BETWEEN_ROUNDS = timedelta(hours=8)
_BATCH = 20

_RECORD = """
    INSERT INTO link_checks (link_id, workspace_id, checked_at, failures, finding) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (link_id) DO UPDATE
    SET checked_at = excluded.checked_at, failures = excluded.failures, finding = excluded.finding
"""


class _Verdict(Enum):
    WORKS = 0
    # The site turns programs away, or could not be asked. That says nothing of what a person would get.
    UNKNOWN = 1
    FAILS = 2


_Finding = tuple[_Verdict, str]


async def checks_are_scheduled(actor: Actor) -> bool:
    return await scoped(CheckSchedule, actor, Permission.LINKS_READ).exists()


async def schedule_checks(actor: Actor, *, enabled: bool) -> None:
    workspace_id = workspace_of(actor, Permission.WORKSPACE_MANAGE)
    if enabled:
        query = "INSERT INTO check_schedules (workspace_id, due_at) VALUES ($1, $2) ON CONFLICT DO NOTHING"
        await sql.fetch(query, workspace_id, now_micros())
    else:
        await CheckSchedule.filter(workspace_id=workspace_id).delete()


async def checks_of(actor: Actor, link_ids: Sequence[int]) -> list[LinkCheck | None]:
    workspace_id = workspace_of(actor, Permission.LINKS_READ)
    by_link = await scoped_by_id(LinkCheck.all(), workspace_id, link_ids, "link_id")
    return [by_link.get(link_id) for link_id in link_ids]


async def check_link(services: Services, actor: Actor, link_id: int) -> Link:
    link = await scoped(Link, actor, Permission.LINKS_WRITE).get_or_none(id=link_id, deleted_at=None)
    if link is None:
        raise no_such_link()
    if _is_guarded(link):
        raise never_fetched("id")
    await services.limiter.spend(FETCHES, str(actor.user_id), min(len(urls_of(link)), FETCHES.count))
    await _check(services, [link])
    return await Link.get(id=link_id)


async def check_due_links(services: Services) -> bool:
    """Check a few links of the workspace that has waited longest. False if none is due."""
    now = utc_now()
    due = await CheckSchedule.filter(due_at__lte=now).order_by("due_at").first()
    if due is None:
        return False
    query = f"""
        SELECT created_at, id FROM links WHERE workspace_id = $1 AND {LISTED} AND (created_at, id) > ($2, $3)
        ORDER BY created_at, id LIMIT $4
    """
    rows = await sql.fetch(query, due.workspace_id, due.after_created_at, due.after_link_id, _BATCH)
    position, due_at = (rows[-1], now) if len(rows) == _BATCH else ((0, 0), now + BETWEEN_ROUNDS)
    # Whichever node moves the schedule on has these links to itself.
    unmoved = CheckSchedule.filter(workspace_id=due.workspace_id, due_at=due.due_at)
    if await unmoved.update(due_at=due_at, after_created_at=position[0], after_link_id=position[1]):
        links = await Link.filter(id__in=[row[1] for row in rows])
        active = [link for link in links if record_of(link).status(to_micros(now)) is LinkStatus.ACTIVE]
        await _check(services, [link for link in active if not _is_guarded(link)])
    return True


def _is_guarded(link: Link) -> bool:
    return bool(link.password_hash or link.max_clicks)


async def _check(services: Services, links: Sequence[Link]) -> None:
    if not links:
        return
    findings = await asyncio.gather(*(_worst_finding(services.part(Outbound), link) for link in links))
    async with editing(services, len(links)) as edit:
        stored = await lock_links(Link.all(), [link.id for link in links])
        failed = {check.link_id: check.failures for check in await LinkCheck.filter(link_id__in=list(stored))}
        for checked, (verdict, finding) in zip(links, findings, strict=True):
            link, failures = stored[checked.id], failed.get(checked.id, 0)
            if urls_of(link) != urls_of(checked) or _is_guarded(link):  # it was edited meanwhile
                continue
            failures = {_Verdict.WORKS: 0, _Verdict.UNKNOWN: failures, _Verdict.FAILS: failures + 1}[verdict]
            await sql.fetch(_RECORD, link.id, link.workspace_id, edit.now, failures, finding)
            is_broken = failures >= FAILURES_UNTIL_BROKEN
            if is_broken != bool(link.broken_at):
                link.broken_at = utc_now() if is_broken else None
                await save_links(edit, "break" if is_broken else "mend", None, {link: ("broken_at",)})


async def _worst_finding(outbound: Outbound, link: Link) -> _Finding:
    findings = []
    for url in dict.fromkeys(urls_of(link).values()):
        verdict, finding = await _try(outbound, url)
        findings.append((verdict, finding if url == link.destination else f"{url[:200]}: {finding}"))
    return max(findings, key=lambda found: found[0].value)


async def _try(outbound: Outbound, url: str) -> _Finding:
    try:
        # Not HEAD, which many servers answer wrongly.
        status = (await outbound.request("GET", url, max_bytes=0)).status
    except FetchError as error:
        return _Verdict.FAILS if error.failure is Failure.UNREACHABLE else _Verdict.UNKNOWN, str(error)
    if status in (404, 410) or (500 <= status < 600 and status != 503):
        return _Verdict.FAILS, f"It answered with status {status}."
    if status < 400:
        return _Verdict.WORKS, f"It answered with status {status}."
    return _Verdict.UNKNOWN, f"It answered with status {status}, as sites that refuse programs do."
