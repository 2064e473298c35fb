"""Invitations to a workspace: a link for one address, which works once and expires.

The link has two forms. Both let an existing account join. Only the one with a seal can also create the
account, and that one goes only to the mailbox itself or to an admin. Otherwise any owner could take someone
else's address, or learn from the attempt that it has an account.
"""

import hmac
import secrets
from dataclasses import dataclass
from datetime import timedelta

from waypost.accounts import audit, mail
from waypost.accounts.audit import Action
from waypost.accounts.tokens import hash_secret
from waypost.accounts.users import clean_email, own_account, taking_turns, user_of, workspace_of_actor
from waypost.accounts.workspaces import managed_workspace
from waypost.cache.limits import Limit
from waypost.core.actor import Actor, Permission, Role
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.db.models.accounts import Invitation, Membership, User
from waypost.services import Services

LIFETIME = timedelta(days=7)
MAX_MEMBERS = 500
_INVITATIONS = Limit("invitations", 100, seconds=3600)


@dataclass(frozen=True)
class Opened:
    invitation: Invitation
    can_sign_up: bool


async def invite(services: Services, actor: Actor, email: str, role: Role) -> tuple[Invitation, str]:
    """Gives the link to pass on, and mails one too if it can. It replaces an earlier one to the address."""
    workspace_id, email = managed_workspace(actor), clean_email(email)
    await services.limiter.spend(_INVITATIONS, str(actor.user_id))
    secret = secrets.token_hex(20)
    async with taking_turns():
        members = Membership.filter(workspace_id=workspace_id)
        if await members.filter(user__email=email).exists():
            raise Refusal(ErrorCode.TAKEN, f"{email} is already a member.", "email")
        await Invitation.filter(workspace_id=workspace_id, email=email).delete()
        if await members.count() + len(await list_invitations(actor)) >= MAX_MEMBERS:
            message = f"A workspace has at most {MAX_MEMBERS} members and open invitations."
            raise Refusal(ErrorCode.INVALID, message)
        invitation = await Invitation.create(
            workspace_id=workspace_id,
            inviter_id=actor.user_id,
            email=email,
            role=role,
            secret_hash=hash_secret(secret),
            expires_at=utc_now() + LIFETIME,
        )
        await audit.record(actor, Action.INVITATION_CREATED, f"{email}, as {role.value}", workspace_id)
    sealed_link = mail.app_link(services, "invitation", f"{secret}.{_seal(services, secret)}")
    if services.settings.smtp_url:
        mail.send_later(services, lambda: _letter(actor, invitation, sealed_link))
    is_admin = Permission.ADMIN in actor.permissions
    return invitation, sealed_link if is_admin else mail.app_link(services, "invitation", secret)


async def list_invitations(actor: Actor) -> list[Invitation]:
    return await Invitation.filter(workspace_id=managed_workspace(actor), expires_at__gt=utc_now()).order_by(
        "-id"
    )


async def revoke_invitation(actor: Actor, invitation_id: int) -> None:
    workspace_id = managed_workspace(actor)
    async with taking_turns():
        invitation = await Invitation.get_or_none(workspace_id=workspace_id, id=invitation_id)
        if invitation is None:
            raise Refusal(ErrorCode.NOT_FOUND, "There is no such invitation.", "id")
        await invitation.delete()
        await audit.record(actor, Action.INVITATION_REVOKED, invitation.email, workspace_id)


async def open_invitation(services: Services, token: str) -> Opened | None:
    secret, _, seal = token.partition(".")
    current = Invitation.filter(secret_hash=hash_secret(secret), expires_at__gt=utc_now())
    invitation = await current.select_related("workspace", "inviter").first()
    if invitation is None:
        return None
    is_sealed = hmac.compare_digest(seal.encode(), _seal(services, secret).encode())
    return Opened(invitation, is_sealed and services.settings.sign_up != "closed")


async def require_invitation(services: Services, token: str) -> Opened:
    if opened := await open_invitation(services, token):
        return opened
    message = "This invitation has expired, been used or been withdrawn. Ask for a new one."
    raise Refusal(ErrorCode.NOT_FOUND, message, "token")


async def accept_invitation(services: Services, actor: Actor, token: str) -> int:
    """Gives the workspace's id."""
    user = await own_account(actor)
    async with taking_turns():
        invitation = (await require_invitation(services, token)).invitation
        if invitation.email != user.email:
            message = f"This invitation is for {invitation.email}, and you are signed in as {user.email}."
            raise Refusal(ErrorCode.INVALID, message, "token")
        await join(user, invitation, actor.address)
    return invitation.workspace_id


async def join(user: User, invitation: Invitation, address: str) -> None:
    """Call it while `taking_turns`."""
    await invitation.delete()
    if not await Membership.exists(user=user, workspace_id=invitation.workspace_id):
        await Membership.create(user=user, workspace_id=invitation.workspace_id, role=invitation.role)
        subject = f"{user.email}, as {invitation.role.value}"
        await audit.record_own(user, address, Action.MEMBER_JOINED, subject, invitation.workspace_id)


async def forget_expired_invitations() -> None:
    await Invitation.filter(expires_at__lt=utc_now()).delete()


def _seal(services: Services, secret: str) -> str:
    return services.key_for(f"invitation {secret}").hex()[:32]


async def _letter(actor: Actor, invitation: Invitation, link: str) -> mail.Mail:
    inviter, workspace = await user_of(actor), await workspace_of_actor(actor)
    text = (
        f"{inviter.email} invites you to the workspace “{workspace.name}” as {invitation.role.value}.\n\n"
        f"Open this link within {LIFETIME.days} days to join:\n\n{link}\n"
    )
    return mail.Mail(invitation.email, "You are invited to a Waypost workspace", text)
