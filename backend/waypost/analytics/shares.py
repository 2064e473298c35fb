"""Sharing one link's report with whoever holds a secret URL."""

import re
import secrets

from waypost.analytics.query import scope_of
from waypost.core.actor import Actor, Permission
from waypost.db import sql
from waypost.db.models.clicks import ReportShare
from waypost.db.models.links import Link
from waypost.services import Services

_SECRET = re.compile(r"[\w-]{32}", re.ASCII)
_ADD = "INSERT INTO report_shares (link_id, workspace_id, secret) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"


async def share_url(services: Services, actor: Actor, link_id: str) -> str | None:
    share = await ReportShare.get_or_none(link_id=(await scope_of(actor, link_id)).link_id)
    return f"{services.settings.base_url}/admin/shared/{share.secret}" if share else None


async def share_report(services: Services, actor: Actor, link_id: str) -> str | None:
    """A link that is already shared keeps its URL."""
    actor.require(Permission.LINKS_WRITE)
    scope = await scope_of(actor, link_id)
    await sql.fetch(_ADD, scope.link_id, scope.workspace_id, secrets.token_urlsafe(24))
    return await share_url(services, actor, link_id)


async def revoke_share(actor: Actor, link_id: str) -> None:
    actor.require(Permission.LINKS_WRITE)
    await ReportShare.filter(link_id=(await scope_of(actor, link_id)).link_id).delete()


async def shared_link(secret: str) -> Link | None:
    share = await ReportShare.get_or_none(secret=secret) if _SECRET.fullmatch(secret) else None
    return await Link.get_or_none(id=share.link_id, deleted_at=None) if share else None
