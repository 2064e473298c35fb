from datetime import datetime

import strawberry

from waypost.accounts import administration
from waypost.core.text import parse_id
from waypost.db.models import accounts as models
from waypost.graph.accounts.workspaces import Member
from waypost.graph.common import PageInfo, Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Info


@strawberry.type(description="An account, as admins see it.")
class User:
    id: strawberry.ID = doc("Its id.")
    email: str = doc("The address that it signs in with.")
    is_admin: bool = doc("Whether it administers this server.")
    has_two_factor: bool = doc("Whether signing in asks for a code.")
    created_at: datetime = doc("When it was made.")
    suspended_at: datetime | None = doc("Null unless it is suspended.")

    @classmethod
    def of(cls, row: models.User) -> "User":
        return cls(
            id=id_of(row),
            email=row.email,
            is_admin=row.is_admin,
            has_two_factor=bool(row.totp_secret),
            created_at=row.created_at,
            suspended_at=row.suspended_at,
        )


@strawberry.type(description="A page of users.")
class UserConnection:
    nodes: list[User] = doc("The users, newest first.")
    page_info: PageInfo = doc("Where the page ends.")


@strawberry.type(description="A user, as the mutation left them.")
class UserPayload(Payload):
    user: User | None = doc("Null if it was refused.", default=None)


@strawberry.type(description="A user, and a link at which they can choose a password.")
class PasswordLinkPayload(UserPayload):
    url: str | None = doc("It works once, within three days.", default=None)


@strawberry.type(description="A workspace, as admins see it.")
class AdminWorkspace:
    id: strawberry.ID = doc("Its id.")
    name: str = doc("Its name.")
    created_at: datetime = doc("When it was made.")

    @resolver("Its members, in the order they joined.")
    async def members(self, info: Info) -> list[Member]:
        return [Member.of(row) for row in await info.context.load(administration.members_of, int(self.id))]


@strawberry.type(description="A page of workspaces.")
class AdminWorkspaceConnection:
    nodes: list[AdminWorkspace] = doc("The workspaces, newest first.")
    page_info: PageInfo = doc("Where the page ends.")


@strawberry.type
class AdministrationQueries:
    @resolver("Every user of this server. For admins.")
    async def admin_users(
        self, info: Info, first: int | None = None, after: str | None = None, search: str | None = None
    ) -> UserConnection:
        page = await administration.list_users(info.context.actor, first, after, search)
        return UserConnection(nodes=[User.of(row) for row in page.rows], page_info=PageInfo.of(page))

    @resolver("Every workspace of this server. For admins.")
    async def admin_workspaces(
        self, info: Info, first: int | None = None, after: str | None = None, search: str | None = None
    ) -> AdminWorkspaceConnection:
        page = await administration.list_workspaces(info.context.actor, first, after, search)
        nodes = [AdminWorkspace(id=id_of(row), name=row.name, created_at=row.created_at) for row in page.rows]
        return AdminWorkspaceConnection(nodes=nodes, page_info=PageInfo.of(page))


@strawberry.type
class AdministrationMutations:
    @mutation("Create a user with a workspace of their own, whatever the sign-up mode. For admins.")
    async def user_create(self, info: Info, email: str, time_zone: str | None = None) -> PasswordLinkPayload:
        user, url = await administration.add_user(info.context.services, info.context.actor, email, time_zone)
        return PasswordLinkPayload(user=User.of(user), url=url)

    @mutation("Make a link at which a user can choose a new password. For admins.")
    async def user_password_link_create(self, info: Info, id: strawberry.ID) -> PasswordLinkPayload:
        context = info.context
        user, url = await administration.make_password_link(context.services, context.actor, parse_id(id))
        return PasswordLinkPayload(user=User.of(user), url=url)

    @mutation("Turn another user's two-factor sign-in off. For admins.")
    async def user_two_factor_reset(self, info: Info, id: strawberry.ID) -> UserPayload:
        return UserPayload(
            user=User.of(await administration.reset_two_factor(info.context.actor, parse_id(id)))
        )

    @mutation("Make a user an admin, or no longer one. For admins.")
    async def user_admin_set(self, info: Info, id: strawberry.ID, is_admin: bool) -> UserPayload:
        user = await administration.set_admin(info.context.actor, parse_id(id), is_admin)
        return UserPayload(user=User.of(user))

    @mutation("Delete a user. Their links go on working. For admins.")
    async def user_delete(self, info: Info, id: strawberry.ID) -> Payload:
        await administration.delete_user(info.context.actor, parse_id(id))
        return Payload()

    @mutation("Make a user an owner of any workspace, such as one whose owners have gone. For admins.")
    async def workspace_owner_appoint(self, info: Info, id: strawberry.ID, email: str) -> Payload:
        await administration.appoint_owner(info.context.actor, parse_id(id), email)
        return Payload()
