from datetime import datetime

import strawberry

from waypost.accounts import workspaces
from waypost.accounts.sessions import switch_workspace
from waypost.analytics.zones import recutting_days
from waypost.core.actor import Role
from waypost.core.text import parse_id
from waypost.db.models import accounts as models
from waypost.graph.accounts.sessions import SessionPayload, hand_over
from waypost.graph.accounts.viewer import Workspace
from waypost.graph.common import Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Context, Info


@strawberry.type(description="Someone in a workspace.")
class Member:
    user_id: strawberry.ID = doc("Their user's id.")
    email: str = doc("Their address.")
    role: Role = doc("What they may do there.")
    joined_at: datetime = doc("When they joined.")
    is_suspended: bool = doc("Whether an admin has suspended their account.")

    @classmethod
    def of(cls, row: models.Membership) -> "Member":
        return cls(
            user_id=id_of(row.user),
            email=row.user.email,
            role=row.role,
            joined_at=row.created_at,
            is_suspended=bool(row.user.suspended_at),
        )


@strawberry.type(description="A member, as the mutation left them.")
class MemberPayload(Payload):
    member: Member | None = doc("Null if it was refused.", default=None)


@strawberry.type(description="A workspace, as the mutation left it.")
class WorkspacePayload(Payload):
    workspace: Workspace | None = doc("Null if it was refused.", default=None)


@strawberry.input(description="A new workspace.")
class WorkspaceCreateInput:
    name: str = doc("Up to 100 characters.")
    time_zone: str | None = doc("The IANA zone of its days and hours. UTC unless given.", default=None)


@strawberry.input(description="Changes to the workspace. What is left out stays as it is.")
class WorkspaceUpdateInput:
    name: str | None = doc("Up to 100 characters.", default=None)
    time_zone: str | None = doc("An IANA zone, such as Europe/Lisbon.", default=None)


@strawberry.type
class WorkspaceQueries:
    @resolver("The workspace's members, in the order they joined. Not for API keys.")
    async def members(self, info: Info) -> list[Member]:
        return [Member.of(row) for row in await workspaces.list_members(info.context.actor)]


@strawberry.type
class WorkspaceMutations:
    @mutation("Make a workspace that you own, and switch to it.")
    async def workspace_create(self, info: Info, input: WorkspaceCreateInput) -> SessionPayload:
        made = await workspaces.create_workspace(info.context.actor, input.name, input.time_zone)
        return await switch_to(info.context, made)

    @mutation("Get an access token for another of your workspaces. Earlier tokens stay with theirs.")
    async def workspace_switch(self, info: Info, id: strawberry.ID) -> SessionPayload:
        return await switch_to(info.context, parse_id(id))

    @mutation(
        "Rename the workspace, or change its time zone. The days that raw clicks still cover are then recut "
        "in the background; older ones stay as they were cut."
    )
    async def workspace_update(self, info: Info, input: WorkspaceUpdateInput) -> WorkspacePayload:
        async with recutting_days(info.context.actor):
            updated = await workspaces.update_workspace(info.context.actor, input.name, input.time_zone)
        return WorkspacePayload(workspace=Workspace.of(updated))

    @mutation("Leave the workspace. Your links stay in it, and your keys for it are revoked.")
    async def workspace_leave(self, info: Info) -> Payload:
        await workspaces.leave_workspace(info.context.actor)
        return Payload()

    @mutation("Delete the workspace, if it has never had a link.")
    async def workspace_delete(self, info: Info) -> Payload:
        await workspaces.delete_workspace(info.context.actor)
        return Payload()

    @mutation("Change a member's role. It holds from their next request, for their keys too.")
    async def member_role_change(self, info: Info, user_id: strawberry.ID, role: Role) -> MemberPayload:
        member = await workspaces.change_role(info.context.actor, parse_id(user_id), role)
        return MemberPayload(member=Member.of(member))

    @mutation("Remove a member. Their links stay, and their keys for this workspace are revoked.")
    async def member_remove(self, info: Info, user_id: strawberry.ID) -> Payload:
        await workspaces.remove_member(info.context.actor, parse_id(user_id))
        return Payload()


async def switch_to(context: Context, workspace_id: int) -> SessionPayload:
    return await hand_over(context, await switch_workspace(context.services, context.actor, workspace_id))
