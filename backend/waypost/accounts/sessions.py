"""Sessions: a short-lived access token, renewed with a refresh token that changes at each use."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from waypost.accounts import audit, tokens
from waypost.accounts.audit import Action
from waypost.accounts.users import first_membership
from waypost.core.actor import ROLE_PERMISSIONS, Actor, Permission, Role
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.text import CONTROL_CHARACTER
from waypost.db import sql
from waypost.db.models.accounts import Membership, Session, User
from waypost.services import Services

ACCESS_LIFETIME = timedelta(minutes=15)
REFRESH_LIFETIME = timedelta(days=30)
# Two tabs may refresh together, and an answer may be lost on its way.
REFRESH_GRACE = timedelta(seconds=30)
MAX_SESSIONS = 100

_SESSION = """
    SELECT users.id, is_admin, role
    FROM sessions
    JOIN users ON users.id = sessions.user_id
    JOIN memberships ON memberships.user_id = users.id AND memberships.workspace_id = $2
    WHERE public_id = $1 AND suspended_at IS NULL
"""


@dataclass(frozen=True)
class Device:
    address: str
    user_agent: str


@dataclass(frozen=True)
class Tokens:
    access: str
    actor: Actor
    # None when the one in the cookie stands.
    refresh: str | None = None


async def start_session(services: Services, user: User, device: Device, how: str) -> Tokens:
    async with sql.transaction():
        # A change of password while this one was being checked must not leave a session behind.
        unchanged = User.filter(id=user.id, password_hash=user.password_hash, suspended_at=None)
        if not await unchanged.select_for_update():
            raise _ended()
        sessions = await Session.filter(user=user).order_by("-refreshed_at")
        await Session.filter(id__in=[session.id for session in sessions[MAX_SESSIONS - 1 :]]).delete()
        session = await Session.create(
            public_id=secrets.token_hex(16),
            user=user,
            workspace_id=await _open_workspace(user.id, *(last.workspace_id for last in sessions[:1])),
            address=device.address,
            user_agent=CONTROL_CHARACTER.sub("", device.user_agent[:500]),
        )
        await audit.record_own(user, device.address, Action.SIGNED_IN, how)
    return await _tokens(services, session, session.workspace_id, device.address)


async def refresh_session(
    services: Services, refresh_token: str, address: str, workspace_id: int | None = None
) -> Tokens:
    """A tab names its workspace, so that a switch in another tab does not move it."""
    claims = tokens.read(services, "refresh", refresh_token)
    if claims is None:
        raise _ended()
    sessions, presented = Session.filter(public_id=claims["sid"]), claims["generation"]
    await sessions.filter(generation=presented).update(
        generation=presented + 1, refreshed_at=utc_now(), address=address
    )
    session = await sessions.first()
    if session is None:
        raise _ended()
    if session.generation != presented + 1 or utc_now() - session.refreshed_at > REFRESH_GRACE:
        await session.delete()  # an old token came back, so someone else holds a copy
        await audit.record_own(await session.user, address, Action.TOKEN_REUSED)
        raise _ended()
    workspace_id = await _open_workspace(session.user_id, workspace_id, session.workspace_id)
    return await _tokens(services, session, workspace_id, address)


async def switch_workspace(services: Services, actor: Actor, workspace_id: int) -> Tokens:
    actor.require(Permission.ACCOUNT)
    switched = await actor_of_session(actor.session_id or "", workspace_id, actor.address)
    if switched is None:
        raise Refusal(ErrorCode.NOT_FOUND, "You are not a member of that workspace.", "id")
    await Session.filter(public_id=actor.session_id).update(workspace_id=workspace_id)
    return Tokens(_access_token(services, switched), switched)


async def sign_out(services: Services, refresh_token: str, actor: Actor | None) -> None:
    """Either token is enough to end its session."""
    claims = tokens.read(services, "refresh", refresh_token) or {}
    named = [public_id for public_id in (claims.get("sid"), actor and actor.session_id) if public_id]
    await Session.filter(public_id__in=named).delete()


async def list_sessions(actor: Actor) -> list[Session]:
    actor.require(Permission.ACCOUNT)
    sessions = Session.filter(user_id=actor.user_id, refreshed_at__gte=utc_now() - REFRESH_LIFETIME)
    return await sessions.order_by("-refreshed_at")


async def revoke_session(actor: Actor, session_id: int) -> None:
    actor.require(Permission.ACCOUNT)
    async with sql.transaction():
        session = await Session.get_or_none(user_id=actor.user_id, id=session_id)
        if session is None:
            raise Refusal(ErrorCode.NOT_FOUND, "There is no such session.", "id")
        await session.delete()
        await audit.record(actor, Action.SESSION_REVOKED, f"last seen at {session.address}")


async def revoke_other_sessions(actor: Actor) -> None:
    actor.require(Permission.ACCOUNT)
    async with sql.transaction():
        if await Session.filter(user_id=actor.user_id).exclude(public_id=actor.session_id).delete():
            await audit.record(actor, Action.SESSION_REVOKED, "all others")


async def forget_ended_sessions() -> None:
    await Session.filter(refreshed_at__lt=utc_now() - REFRESH_LIFETIME).delete()


async def session_actor(services: Services, access_token: str, address: str) -> Actor | None:
    claims = tokens.read(services, "access", access_token)
    return await actor_of_session(claims["sid"], claims["workspace"], address) if claims else None


async def actor_of_session(public_id: str, workspace_id: int, address: str) -> Actor | None:
    # Read on every request, so that a sign-out, a removal or a new role takes effect at once.
    rows = await sql.look_up(_SESSION, public_id, workspace_id)
    if not rows:
        return None
    user_id, is_admin, role_name = rows[0]
    role, personal = (
        Role(role_name),
        {Permission.ACCOUNT, Permission.ADMIN} if is_admin else {Permission.ACCOUNT},
    )
    return Actor(user_id, workspace_id, ROLE_PERMISSIONS[role] | personal, public_id, role, address)


async def _open_workspace(user_id: int, *wanted: int | None) -> int:
    """The first of these that the user is still a member of, or else their first."""
    for workspace_id in wanted:
        if workspace_id and await Membership.exists(user_id=user_id, workspace_id=workspace_id):
            return workspace_id
    return (await first_membership(await User.get(id=user_id))).workspace_id


async def _tokens(services: Services, session: Session, workspace_id: int, address: str) -> Tokens:
    actor = await actor_of_session(session.public_id, workspace_id, address)
    if actor is None:
        raise _ended()
    claims = {"sid": session.public_id, "generation": session.generation}
    return Tokens(
        _access_token(services, actor), actor, tokens.sign(services, "refresh", REFRESH_LIFETIME, **claims)
    )


def _access_token(services: Services, actor: Actor) -> str:
    return tokens.sign(
        services, "access", ACCESS_LIFETIME, sid=actor.session_id, workspace=actor.workspace_id
    )


def _ended() -> Refusal:
    return Refusal(ErrorCode.WRONG_CREDENTIALS, "Your session has ended. Sign in again.")
