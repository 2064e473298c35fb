from datetime import datetime

import strawberry

from waypost.accounts import invitations
from waypost.core.actor import Role
from waypost.core.text import parse_id
from waypost.db.models import accounts as models
from waypost.graph.accounts.sessions import SessionPayload
from waypost.graph.accounts.workspaces import switch_to
from waypost.graph.common import Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Info


@strawberry.type(description="An open invitation to the workspace.")
class Invitation:
    id: strawberry.ID = doc("Its id.")
    email: str = doc("The only address that can accept it.")
    role: Role = doc("The role that it gives.")
    expires_at: datetime = doc("When its link stops working.")

    @classmethod
    def of(cls, row: models.Invitation) -> "Invitation":
        return cls(id=id_of(row), email=row.email, role=row.role, expires_at=row.expires_at)


@strawberry.type(description="An invitation, as whoever holds its link sees it.")
class ReceivedInvitation:
    email: str = doc("The only address that can accept it.")
    role: Role = doc("The role that it gives.")
    workspace_name: str = doc("The workspace that it is to.")
    invited_by: str = doc("The address of the owner who sent it.")
    can_sign_up: bool = doc("Whether this link can also make the account, with `invitationSignUp`.")


@strawberry.type(description="A new invitation.")
class InvitationPayload(Payload):
    invitation: Invitation | None = doc("The invitation, as lists will show it.", default=None)
    url: str | None = doc(
        "The link to pass on, never shown again. Unless you are an admin, it suits only someone who has an "
        "account: the link that can make one goes by e-mail.",
        default=None,
    )


@strawberry.input(description="A new invitation.")
class InvitationCreateInput:
    email: str = doc("Whom to invite.")
    role: Role = doc("The role to give them.")


@strawberry.type
class InvitationQueries:
    @resolver("The workspace's open invitations, newest first.")
    async def invitations(self, info: Info) -> list[Invitation]:
        return [Invitation.of(row) for row in await invitations.list_invitations(info.context.actor)]

    @resolver("The invitation that a link holds, or null if it has ended.")
    async def invitation(self, info: Info, token: str) -> ReceivedInvitation | None:
        opened = await invitations.open_invitation(info.context.services, token)
        if opened is None:
            return None
        row = opened.invitation
        return ReceivedInvitation(
            email=row.email,
            role=row.role,
            workspace_name=row.workspace.name,
            invited_by=row.inviter.email,
            can_sign_up=opened.can_sign_up,
        )


@strawberry.type
class InvitationMutations:
    @mutation("Invite someone, for seven days. It is also sent by e-mail if this server sends any.")
    async def invitation_create(self, info: Info, input: InvitationCreateInput) -> InvitationPayload:
        row, url = await invitations.invite(
            info.context.services, info.context.actor, input.email, input.role
        )
        return InvitationPayload(invitation=Invitation.of(row), url=url)

    @mutation("Withdraw an invitation.")
    async def invitation_revoke(self, info: Info, id: strawberry.ID) -> Payload:
        await invitations.revoke_invitation(info.context.actor, parse_id(id))
        return Payload()

    @mutation("Join the workspace that you were invited to, and switch to it.")
    async def invitation_accept(self, info: Info, token: str) -> SessionPayload:
        context = info.context
        return await switch_to(
            context, await invitations.accept_invitation(context.services, context.actor, token)
        )
