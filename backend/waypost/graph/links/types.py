from datetime import datetime
from typing import Self

import strawberry

from waypost.core.instants import now_micros
from waypost.core.records import LinkStatus
from waypost.db.entries import record_of
from waypost.db.models import links as models
from waypost.graph.analytics.link_activity import LinkActivity
from waypost.graph.common import PageInfo, Payload, doc, resolver
from waypost.graph.context import Info
from waypost.links.urls import short_url

strawberry.enum(LinkStatus, description="Whether a link redirects now and, if not, why.")


@strawberry.type(description="A short link.")
class Link(LinkActivity):
    id: strawberry.ID = doc("Stays the same through every edit.")
    slug: str = doc("The code or alias: the short URL's path.")
    destination: str = doc("Where visitors go, spelled as a browser would send it.")
    title: str | None = doc("A name for people to know it by.")
    paused: bool = doc("Whether its owner has turned it off.")
    starts_at: datetime | None = doc("Before this, visitors get a 404.")
    expires_at: datetime | None = doc("From this instant, visitors get a 410.")
    created_at: datetime = doc("When it was made.")

    @classmethod
    def of(cls, row: models.Link) -> Self:
        return cls(
            row=row,
            id=strawberry.ID(str(row.id)),
            slug=row.slug,
            destination=row.destination,
            title=row.title,
            paused=row.paused,
            starts_at=row.starts_at,
            expires_at=row.expires_at,
            created_at=row.created_at,
        )

    @resolver("The URL to share.")
    def short_url(self, info: Info) -> str:
        return short_url(info.context.services, self.row)

    @resolver("Whether it redirects now and, if not, why.")
    def status(self) -> LinkStatus:
        return record_of(self.row).status(now_micros())


@strawberry.type(description="A page of links.")
class LinkConnection:
    nodes: list[Link] = doc("The links on this page.")
    page_info: PageInfo = doc("How to get the next page.")


@strawberry.type(description="The result of changing one link.")
class LinkPayload(Payload):
    link: Link | None = doc("The link as it now is, or null if the change was refused.", default=None)
