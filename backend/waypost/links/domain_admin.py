"""Adding and removing domains, and granting them to workspaces. An actor of None is the operator."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from waypost.core.actor import Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.records import DEFAULT_DOMAIN_ID, DOMAINS_KEY
from waypost.db.models.accounts import Workspace
from waypost.db.models.links import Domain, DomainGrant, Link
from waypost.links.domains import default_host, host_in
from waypost.links.edit import editing
from waypost.links.fields import destination_policy, optional_url
from waypost.services import Services

_URL_FIELDS = {"root_url": "rootUrl", "not_found_url": "notFoundUrl"}


async def all_domains(actor: Actor | None) -> list[Domain]:
    _require_admin(actor)
    return await Domain.filter(removed_at=None).order_by("host")


async def workspaces_of_domains(actor: Actor | None, domain_ids: Sequence[int]) -> list[list[Workspace]]:
    _require_admin(actor)
    grants = await DomainGrant.filter(domain_id__in=domain_ids).order_by("id").select_related("workspace")
    return [[grant.workspace for grant in grants if grant.domain_id == each] for each in domain_ids]


async def add_domain(
    services: Services,
    actor: Actor | None,
    text: str,
    workspace_ids: Sequence[int] = (),
    urls: Mapping[str, str | None] | None = None,
) -> Domain:
    _require_admin(actor)
    host = host_in(text)
    if host is None or "." not in host or text.strip().split("://")[-1].rstrip("/").count("/"):
        raise Refusal(ErrorCode.INVALID, "Enter a host name alone, such as go.example.com.", "host")
    async with _changing_domains(services, actor):
        domain = await Domain.get_or_none(host=host)
        if host == default_host(services) or (domain and not domain.removed_at):
            raise Refusal(ErrorCode.TAKEN, f"{host} is one of this server's domains already.", "host")
        domain = domain or Domain(host=host)
        domain.removed_at = None
        await _set_urls(services, domain, urls or {})
        for workspace_id in workspace_ids:
            await _grant(domain, workspace_id)
    return domain


async def update_domain(
    services: Services, actor: Actor, domain_id: int, urls: Mapping[str, str | None]
) -> Domain:
    """For an admin, or whoever manages the one workspace that has the domain."""
    is_admin = Permission.ADMIN in actor.permissions
    if not is_admin:
        actor.require(Permission.WORKSPACE_MANAGE)
    async with _changing_domains(services, actor):
        domain = await _domain(domain_id)
        holders = [grant.workspace_id for grant in await DomainGrant.filter(domain_id=domain_id)]
        if not is_admin and holders != [actor.workspace_id]:
            if actor.workspace_id not in holders and domain_id != DEFAULT_DOMAIN_ID:
                raise _no_such_domain()
            raise Refusal(ErrorCode.FORBIDDEN, "Only an admin may change a domain that workspaces share.")
        await _set_urls(services, domain, urls)
    return domain


async def set_granted(
    services: Services, actor: Actor | None, domain_id: int, workspace_id: int, *, granted: bool
) -> Domain:
    """A workspace that loses a domain keeps its links there, but can take no new alias."""
    _require_admin(actor)
    async with _changing_domains(services, actor):
        domain = await _custom_domain(domain_id)
        if granted:
            await _grant(domain, workspace_id)
        else:
            await DomainGrant.filter(domain_id=domain_id, workspace_id=workspace_id).delete()
    return domain


async def remove_domain(services: Services, actor: Actor | None, domain_id: int) -> None:
    _require_admin(actor)
    async with _changing_domains(services, actor):
        domain = await _custom_domain(domain_id)
        if count := await Link.filter(domain_id=domain_id, deleted_at=None).count():
            message = f"{domain.host} still has links ({count:,}). Delete or move them first."
            raise Refusal(ErrorCode.INVALID, message, "id")
        await DomainGrant.filter(domain_id=domain_id).delete()
        await Domain.filter(id=domain_id).update(removed_at=utc_now(), root_url=None, not_found_url=None)


@asynccontextmanager
async def _changing_domains(services: Services, actor: Actor | None) -> AsyncIterator[None]:
    async with editing(services) as edit:
        yield
        edit.log("domains", actor, None, [DOMAINS_KEY])


async def _set_urls(services: Services, domain: Domain, urls: Mapping[str, str | None]) -> None:
    for column, url in urls.items():
        cleaned = optional_url(url, destination_policy(services), _URL_FIELDS[column])
        if cleaned and host_in(cleaned) == domain.host:
            raise Refusal(ErrorCode.INVALID, "The URL leads back to this domain.", _URL_FIELDS[column])
        setattr(domain, column, cleaned)
    await domain.save()


async def _grant(domain: Domain, workspace_id: int) -> None:
    if not await Workspace.exists(id=workspace_id):
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such workspace.", "workspaceId")
    if not await DomainGrant.exists(domain_id=domain.id, workspace_id=workspace_id):
        await DomainGrant.create(domain_id=domain.id, workspace_id=workspace_id)


async def _domain(domain_id: int) -> Domain:
    domain = await Domain.get_or_none(id=domain_id, removed_at=None)
    if domain is None:
        raise _no_such_domain()
    return domain


async def _custom_domain(domain_id: int) -> Domain:
    if domain_id == DEFAULT_DOMAIN_ID:
        raise Refusal(ErrorCode.INVALID, "Every workspace always has the default domain.", "id")
    return await _domain(domain_id)


def _no_such_domain() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "There is no such domain.", "id")


def _require_admin(actor: Actor | None) -> None:
    if actor:
        actor.require(Permission.ADMIN)
