"""Creating links."""

from collections.abc import Sequence
from dataclasses import dataclass

from waypost.cache.batcher import Batcher
from waypost.cache.limits import Limit
from waypost.core.actor import Actor, Permission
from waypost.core.destination import DestinationPolicy
from waypost.core.errors import Refusal
from waypost.core.instants import utc_now
from waypost.core.records import DEFAULT_DOMAIN_ID
from waypost.core.resolve import key_of
from waypost.db import sql
from waypost.db.models.links import Link
from waypost.db.scope import workspace_of
from waypost.links.claims import Claims
from waypost.links.codes import Codes
from waypost.links.edit import editing
from waypost.links.fields import LinkFields, check_together, clean_fields, destination_policy
from waypost.services import Services

CREATES = Limit("new links", 5000)


@dataclass(eq=False)
class NewLink:
    """A link that has passed its checks, and has no id yet. Its slug is empty if it needs a code."""

    actor: Actor
    link: Link


Outcomes = dict[NewLink, Link | Refusal]


async def create_link(services: Services, actor: Actor, fields: LinkFields) -> Link:
    new = draft_link(services, actor, fields, destination_policy(services))
    await services.limiter.spend(CREATES, str(actor.user_id))
    outcome = await services.part(_single_creates).ask(new)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def draft_link(services: Services, actor: Actor, fields: LinkFields, policy: DestinationPolicy) -> NewLink:
    workspace_id = workspace_of(actor, Permission.LINKS_WRITE)
    values = {"slug": "", **clean_fields(services, {"destination": None, **fields}, policy)}
    link = Link(
        id=0,
        workspace_id=workspace_id,
        domain_id=DEFAULT_DOMAIN_ID,
        creator_id=actor.user_id,
        created_at=utc_now(),
        **values,
    )
    check_together(link)
    return NewLink(actor, link)


async def store_links(services: Services, drafts: Sequence[NewLink], *, write_through: bool) -> Outcomes:
    """One transaction, in which a link that is refused leaves the others alone."""
    outcomes: Outcomes = {}
    created: dict[int, Link] = {}
    async with editing(services, len(drafts)) as edit:
        claims = Claims()
        codes = Codes(services, claims)
        aliases = [(new.link.domain_id, new.link.slug) for new in drafts if new.link.slug]
        first_choices = await codes.prepare([new.link for new in drafts if not new.link.slug])
        await claims.look_ahead(aliases + first_choices)
        for new in drafts:
            link = new.link
            link.id = edit.next_id
            try:
                if link.slug:
                    was_free = await claims.take_alias(link)
                elif twin_id := await codes.choose(link):
                    outcomes[new] = created.get(twin_id) or await Link.get(id=twin_id)
                    continue
                else:
                    was_free = claims.take(link, custom=False)
            except Refusal as refusal:
                outcomes[new] = refusal
                continue
            key = key_of(link.domain_id, link.slug)
            edit.log("create", new.actor, link, [key], were_free=was_free)
            if write_through:
                edit.warm[key] = claims.entries[key]
            outcomes[new] = created[link.id] = link
        await _insert(list(created.values()))
        await claims.save()
        await codes.save()
    return outcomes


async def _insert(links: Sequence[Link]) -> None:
    columns = sorted(Link._meta.db_fields)
    await sql.insert("links", columns, [sql.column_values(link, columns) for link in links])
    counts = [(link.id, link.workspace_id) for link in links]
    await sql.insert("link_counts", ("link_id", "workspace_id"), counts)


def _single_creates(services: Services) -> Batcher[NewLink, Link | Refusal]:
    """Creates that arrive while one is being committed share the next commit."""
    return Batcher(lambda drafts: store_links(services, drafts, write_through=True))
