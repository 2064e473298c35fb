"""Reports of abuse, which anyone can send, and the queue in which admins review them."""

from enum import Enum, auto

from waypost.accounts import audit
from waypost.accounts.audit import Action
from waypost.cache.limits import Limit
from waypost.core.actor import Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.proxies import network_of
from waypost.core.text import clean_line
from waypost.db.models.links import Link
from waypost.db.models.moderation import AbuseReport
from waypost.db.paging import Page, newest_first
from waypost.db.sql import transaction
from waypost.links.urls import short_url
from waypost.moderation.search import link_at
from waypost.services import Services

_REPORTS = Limit("reports", 10, seconds=3600)
# More would tell an admin nothing, and would let a crowd bury the rest of the queue.
MOST_FOR_ONE_LINK = 10


class Reason(Enum):
    PHISHING = auto()
    MALWARE = auto()
    SPAM = auto()
    ILLEGAL = auto()
    OTHER = auto()


async def report_link(services: Services, url: str, reason: Reason, details: str, address: str) -> None:
    await services.limiter.spend(_REPORTS, network_of(address))
    details = clean_line(details, "details", 2000)
    link = await Link.get_or_none(id=await link_at(services, clean_line(url, "url", 2000)) or 0, purged=False)
    if link is None:
        message = "This is not a short link of this server. Paste the whole short address."
        raise Refusal(ErrorCode.NOT_FOUND, message, "url")
    if not link.banned_at and await AbuseReport.filter(link=link).count() < MOST_FOR_ONE_LINK:
        await AbuseReport.create(link=link, reason=reason.name, details=details)


async def list_reports(actor: Actor, first: int | None, after: str | None) -> Page[AbuseReport]:
    actor.require(Permission.ADMIN)
    return await newest_first(AbuseReport.all().select_related("link"), first, after)


async def dismiss_report(services: Services, actor: Actor, report_id: int) -> None:
    actor.require(Permission.ADMIN)
    async with transaction():
        report = await AbuseReport.filter(id=report_id).select_related("link").first()
        if report is None:
            raise Refusal(ErrorCode.NOT_FOUND, "This report has been dealt with already.", "id")
        await report.delete()
        subject = f"{short_url(services, report.link)}: {report.reason.lower()}"
        await audit.record(actor, Action.REPORT_DISMISSED, subject)
