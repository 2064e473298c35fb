from datetime import datetime

import strawberry

from waypost.core.text import parse_id
from waypost.db.models import links as models
from waypost.graph.accounts.administration import User, UserPayload
from waypost.graph.common import PageInfo, Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Info
from waypost.links.fields import urls_of
from waypost.links.urls import short_url
from waypost.moderation import bans, suspension
from waypost.moderation.search import search_links, users_by_id, workspace_names


@strawberry.type(description="A link of any workspace, as admins see it.")
class AdminLink:
    row: strawberry.Private[models.Link]
    id: strawberry.ID = doc("Its id.")
    title: str | None = doc("Its title.")
    destinations: list[str] = doc("Everywhere it can lead: its destination, rules, variants and fallback.")
    created_at: datetime = doc("When it was made.")
    is_deleted: bool = doc("Whether it is in its workspace's bin.")
    banned_at: datetime | None = doc("Null unless it is banned.")

    @classmethod
    def of(cls, row: models.Link) -> "AdminLink":
        return cls(
            row=row,
            id=id_of(row),
            title=row.title,
            destinations=list(dict.fromkeys(filter(None, urls_of(row).values()))),
            created_at=row.created_at,
            is_deleted=bool(row.deleted_at),
            banned_at=row.banned_at,
        )

    @resolver("Its short address.")
    def short_url(self, info: Info) -> str:
        return short_url(info.context.services, self.row)

    @resolver("Why it is banned, if that is known.")
    async def ban_reason(self, info: Info) -> str | None:
        return await info.context.load(bans.reasons_of, self.row.id)

    @resolver("The name of its workspace.")
    async def workspace_name(self, info: Info) -> str:
        return await info.context.load(workspace_names, self.row.workspace_id)

    @resolver("Who made it, unless their account is gone.")
    async def creator(self, info: Info) -> User | None:
        user = await info.context.load(users_by_id, self.row.creator_id or 0)
        return User.of(user) if user else None


@strawberry.type(description="A page of links from any workspace.")
class AdminLinkConnection:
    nodes: list[AdminLink] = doc("The links, newest first.")
    page_info: PageInfo = doc("Where the page ends.")


@strawberry.type(description="A link, as a ban or its lifting left it.")
class AdminLinkPayload(Payload):
    link: AdminLink | None = doc("Null if it was refused.", default=None)


@strawberry.type
class BanQueries:
    @resolver(
        "Every workspace's links. `search` takes a short URL, a user's address, or part of an alias, title "
        "or destination. For admins."
    )
    async def admin_links(
        self,
        info: Info,
        first: int | None = None,
        after: str | None = None,
        search: str | None = None,
        workspace_id: strawberry.ID | None = None,
        banned: bool | None = None,
    ) -> AdminLinkConnection:
        context, within = info.context, None if workspace_id is None else parse_id(workspace_id)
        page = await search_links(context.services, context.actor, first, after, search, within, banned)
        return AdminLinkConnection(
            nodes=[AdminLink.of(row) for row in page.rows], page_info=PageInfo.of(page)
        )


@strawberry.type
class BanMutations:
    @mutation(
        "Stop a link's redirects at once, and settle its reports. Its owners see the reason. For admins."
    )
    async def link_ban(self, info: Info, id: strawberry.ID, reason: str = "") -> AdminLinkPayload:
        link = await bans.ban_link(info.context.services, info.context.actor, parse_id(id), reason)
        return AdminLinkPayload(link=AdminLink.of(link))

    @mutation("Lift a link's ban. For admins.")
    async def link_unban(self, info: Info, id: strawberry.ID) -> AdminLinkPayload:
        link = await bans.unban_link(info.context.services, info.context.actor, parse_id(id))
        return AdminLinkPayload(link=AdminLink.of(link))

    @mutation("Shut a user and their keys out, and unless told not to, ban every link they made. For admins.")
    async def user_suspend(self, info: Info, id: strawberry.ID, ban_links: bool = True) -> UserPayload:
        context = info.context
        user = await suspension.suspend_user(
            context.services, context.actor, parse_id(id), ban_links=ban_links
        )
        return UserPayload(user=User.of(user))

    @mutation("End a suspension, and lift the bans that came with it. For admins.")
    async def user_reinstate(self, info: Info, id: strawberry.ID) -> UserPayload:
        user = await suspension.reinstate_user(info.context.services, info.context.actor, parse_id(id))
        return UserPayload(user=User.of(user))
