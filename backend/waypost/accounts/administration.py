"""What a server's admins do with its users and workspaces."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from waypost.accounts import audit
from waypost.accounts.audit import Action
from waypost.accounts.reset import reset_link
from waypost.accounts.two_factor import remove_second_factor
from waypost.accounts.users import add_workspace, clean_email, insert_user, taking_turns, user_called
from waypost.accounts.workspaces import has_another_owner
from waypost.core.actor import Actor, Permission, Role
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.text import clean_line
from waypost.db.models.accounts import Invitation, Membership, Session, User, Workspace
from waypost.db.paging import Page, newest_first
from waypost.services import Services

# Longer than a mailed link's, since an admin passes it on by hand.
PASSWORD_LINK_LIFETIME = timedelta(days=3)


async def list_users(actor: Actor, first: int | None, after: str | None, search: str | None) -> Page[User]:
    actor.require(Permission.ADMIN)
    return await newest_first(
        User.filter(email__icontains=clean_line(search or "", "search", 200)), first, after
    )


async def list_workspaces(
    actor: Actor, first: int | None, after: str | None, search: str | None
) -> Page[Workspace]:
    actor.require(Permission.ADMIN)
    named = Workspace.filter(name__icontains=clean_line(search or "", "search", 100))
    return await newest_first(named, first, after)


async def members_of(actor: Actor, workspace_ids: Sequence[int]) -> list[list[Membership]]:
    actor.require(Permission.ADMIN)
    members = defaultdict(list)
    for member in (
        await Membership.filter(workspace_id__in=workspace_ids).select_related("user").order_by("id")
    ):
        members[member.workspace_id].append(member)
    return [members[workspace_id] for workspace_id in workspace_ids]


async def add_user(services: Services, actor: Actor, email: str, time_zone: str | None) -> tuple[User, str]:
    """Gives a link at which they choose their password."""
    actor.require(Permission.ADMIN)
    async with taking_turns():
        user = await insert_user(clean_email(email), None)
        await add_workspace(user, time_zone=time_zone)
        await audit.record(actor, Action.USER_CREATED, user.email)
    return user, reset_link(services, user, PASSWORD_LINK_LIFETIME)


async def make_password_link(services: Services, actor: Actor, user_id: int) -> tuple[User, str]:
    user = await _user(actor, user_id)
    await audit.record(actor, Action.RESET_LINK_CREATED, user.email)
    return user, reset_link(services, user, PASSWORD_LINK_LIFETIME)


async def reset_two_factor(actor: Actor, user_id: int) -> User:
    if user_id == actor.user_id:
        actor.require(Permission.ADMIN)
        raise Refusal(ErrorCode.INVALID, "Turn your own off on your account's page, with a code.", "id")
    await remove_second_factor(actor, await _user(actor, user_id))
    return await _user(actor, user_id)


async def set_admin(actor: Actor, user_id: int, is_admin: bool) -> User:
    actor.require(Permission.ADMIN)
    async with taking_turns():
        user = await _user(actor, user_id)
        if user.is_admin != is_admin:
            await _keep_an_admin_besides(user)
            user.is_admin = is_admin
            await user.save(update_fields=["is_admin"])
            await audit.record(actor, Action.ADMIN_GRANTED if is_admin else Action.ADMIN_REVOKED, user.email)
    return user


async def suspend(actor: Actor, user_id: int) -> User:
    """Their sessions and invitations end, and their keys stop working until they are reinstated."""
    actor.require(Permission.ADMIN)
    async with taking_turns():
        user = await _user(actor, user_id)
        if not user.suspended_at:
            await _keep_an_admin_besides(user)
            user.suspended_at = utc_now()
            await user.save(update_fields=["suspended_at"])
            await Session.filter(user=user).delete()
            await Invitation.filter(inviter=user).delete()
            await audit.record(actor, Action.USER_SUSPENDED, user.email)
    return user


async def reinstate(actor: Actor, user_id: int) -> User:
    actor.require(Permission.ADMIN)
    async with taking_turns():
        user = await _user(actor, user_id)
        if await User.filter(id=user.id, suspended_at__isnull=False).update(suspended_at=None):
            await audit.record(actor, Action.USER_REINSTATED, user.email)
    return await _user(actor, user_id)


async def delete_user(actor: Actor, user_id: int) -> None:
    """Their links go on working. A workspace that was theirs alone waits for `appoint_owner`."""
    actor.require(Permission.ADMIN)
    async with taking_turns():
        user = await _user(actor, user_id)
        await _keep_an_admin_besides(user)
        for owned in await Membership.filter(user=user, role=Role.OWNER).select_related("workspace"):
            others = Membership.filter(workspace_id=owned.workspace_id).exclude(id=owned.id)
            if await others.exists() and not await has_another_owner(owned):
                message = f"They are the last owner of “{owned.workspace.name}”. Give it another owner first."
                raise Refusal(ErrorCode.INVALID, message, "id")
        await audit.record(actor, Action.USER_DELETED, user.email)
        await user.delete()


async def appoint_owner(actor: Actor, workspace_id: int, email: str) -> Workspace:
    """How a workspace is rescued when its owners have gone. Its own audit log shows it."""
    actor.require(Permission.ADMIN)
    async with taking_turns():
        workspace = await Workspace.get_or_none(id=workspace_id)
        if workspace is None:
            raise Refusal(ErrorCode.NOT_FOUND, "There is no such workspace.", "id")
        user = await user_called(email)
        if not await Membership.filter(user=user, workspace=workspace).update(role=Role.OWNER):
            await Membership.create(user=user, workspace=workspace)
        await audit.record(actor, Action.ROLE_CHANGED, f"{user.email}, to owner by an admin", workspace_id)
    return workspace


async def _user(actor: Actor, user_id: int) -> User:
    actor.require(Permission.ADMIN)
    user = await User.get_or_none(id=user_id)
    if user is None:
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such user.", "id")
    return user


async def _keep_an_admin_besides(user: User) -> None:
    if user.is_admin and not await User.filter(is_admin=True, suspended_at=None).exclude(id=user.id).exists():
        raise Refusal(ErrorCode.INVALID, "This server needs an admin. Make someone else one first.", "id")
