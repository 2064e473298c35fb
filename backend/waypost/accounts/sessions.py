"""Sessions: a short-lived access token, renewed with a refresh token that changes at each use."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import jwt

from waypost.accounts.passwords import verify_password
from waypost.accounts.users import clean_email, first_workspace_id, hash_account_password, user_of
from waypost.cache.limits import Limit
from waypost.core.actor import WORKSPACE_PERMISSIONS, Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.proxies import network_of
from waypost.db import sql
from waypost.db.models.accounts import Session, User
from waypost.services import Services

ACCESS_LIFETIME = timedelta(minutes=15)
REFRESH_LIFETIME = timedelta(days=30)
# Two tabs may refresh together, and an answer may be lost on its way.
REFRESH_GRACE = timedelta(seconds=30)

# No limit is by account alone, since that would let a stranger lock its owner out.
_ATTEMPTS_ON_ONE_ACCOUNT = Limit("sign-in attempts", 10)
_ATTEMPTS_FROM_ONE_ADDRESS = Limit("sign-in attempts", 60)


@dataclass(frozen=True)
class Tokens:
    access: str
    refresh: str
    actor: Actor


async def sign_in(services: Services, email: str, password: str, address: str) -> Tokens:
    email, network = clean_email(email), network_of(address)
    await services.limiter.spend(_ATTEMPTS_ON_ONE_ACCOUNT, f"{network} {email}")
    await services.limiter.spend(_ATTEMPTS_FROM_ONE_ADDRESS, network)
    user = await User.get_or_none(email=email)
    if not await verify_password(services, password, user.password_hash if user else None) or not user:
        raise _wrong_credentials()
    return await start_session(services, user)


async def start_session(services: Services, user: User) -> Tokens:
    async with sql.transaction():
        # A change of password while this one was being checked must not leave a session behind.
        if not await User.filter(id=user.id, password_hash=user.password_hash).select_for_update():
            raise _wrong_credentials()
        await Session.filter(user=user, refreshed_at__lt=utc_now() - REFRESH_LIFETIME).delete()
        session = await Session.create(
            public_id=secrets.token_hex(16), user=user, workspace_id=await first_workspace_id(user.id)
        )
    return await _tokens(services, session)


async def refresh_session(services: Services, refresh_token: str) -> Tokens:
    ended = Refusal(ErrorCode.WRONG_CREDENTIALS, "Your session has ended. Sign in again.")
    claims = _claims(services, "refresh", refresh_token)
    if claims is None:
        raise ended
    sessions, presented = Session.filter(public_id=claims["sid"]), claims["generation"]
    await sessions.filter(generation=presented).update(generation=presented + 1, refreshed_at=utc_now())
    session = await sessions.first()
    if session is None:
        raise ended
    if session.generation != presented + 1 or utc_now() - session.refreshed_at > REFRESH_GRACE:
        await session.delete()  # an old token came back, so someone else holds a copy
        raise ended
    return await _tokens(services, session)


async def sign_out(services: Services, refresh_token: str, actor: Actor | None) -> None:
    """Either token is enough to end its session."""
    claims = _claims(services, "refresh", refresh_token) or {}
    named = [public_id for public_id in (claims.get("sid"), actor and actor.session_id) if public_id]
    await Session.filter(public_id__in=named).delete()


async def change_password(services: Services, actor: Actor, current: str, new: str) -> Tokens:
    """Ends every session of the user, and starts a new one for the caller."""
    actor.require(Permission.ACCOUNT)
    await services.limiter.spend(_ATTEMPTS_ON_ONE_ACCOUNT, f"user {actor.user_id}")
    user = await user_of(actor)
    if not await verify_password(services, current, user.password_hash):
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, "This is not your current password.", "currentPassword")
    user.password_hash = await hash_account_password(services, new, "newPassword")
    async with sql.transaction():
        await user.save(update_fields=["password_hash"])
        await Session.filter(user=user).delete()
    return await start_session(services, user)


async def session_actor(services: Services, access_token: str) -> Actor | None:
    claims = _claims(services, "access", access_token)
    return await _actor(claims["sid"]) if claims else None


async def _actor(public_id: str) -> Actor | None:
    # Read on every request, so that ending a session takes effect at once.
    rows = await sql.look_up(
        """SELECT user_id, workspace_id, is_admin
           FROM sessions JOIN users ON users.id = user_id WHERE public_id = $1""",
        public_id,
    )
    if not rows:
        return None
    user_id, workspace_id, is_admin = rows[0]
    permissions = frozenset(Permission) if is_admin else WORKSPACE_PERMISSIONS | {Permission.ACCOUNT}
    return Actor(user_id, workspace_id, permissions, public_id)


async def _tokens(services: Services, session: Session) -> Tokens:
    def signed(purpose: str, lifetime: timedelta, **claims: int) -> str:
        payload = {"sid": session.public_id, "exp": utc_now() + lifetime, **claims}
        return jwt.encode(payload, services.key_for(purpose), "HS256")

    actor = await _actor(session.public_id)
    if actor is None:
        raise _wrong_credentials()
    refresh = signed("refresh", REFRESH_LIFETIME, generation=session.generation)
    return Tokens(signed("access", ACCESS_LIFETIME), refresh, actor)


def _claims(services: Services, purpose: str, token: str) -> dict[str, Any] | None:
    try:
        return jwt.decode(token, services.key_for(purpose), ["HS256"], options={"require": ["exp"]})
    except jwt.InvalidTokenError:
        return None


def _wrong_credentials() -> Refusal:
    return Refusal(ErrorCode.WRONG_CREDENTIALS, "The e-mail address or the password is wrong.")
