"""Making and finding users."""

import re
from functools import cache
from zoneinfo import available_timezones

from tortoise.exceptions import IntegrityError

from waypost.accounts.passwords import hash_password
from waypost.core.actor import WORKSPACE_PERMISSIONS, Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.text import CONTROL_CHARACTER
from waypost.db.models.accounts import Membership, User, Workspace
from waypost.db.sql import transaction
from waypost.services import Services

MIN_PASSWORD_LENGTH = 10

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_time_zones = cache(available_timezones)


async def create_user(
    services: Services, email: str, password: str, *, is_admin: bool = False, time_zone: str | None = None
) -> User:
    email = clean_email(email)
    return await insert_user(email, await hash_account_password(services, password), is_admin, time_zone)


async def insert_user(email: str, password_hash: str, is_admin: bool, time_zone: str | None) -> User:
    """Adds a user with a workspace of their own. A browser's unknown time zone gives UTC."""
    try:
        async with transaction():
            user = await User.create(email=email, password_hash=password_hash, is_admin=is_admin)
            workspace = await Workspace.create(
                name=email.partition("@")[0][:100],
                time_zone=time_zone if time_zone in _time_zones() else "UTC",
            )
            await Membership.create(user=user, workspace=workspace)
    except IntegrityError:
        raise Refusal(ErrorCode.TAKEN, f"There is already a user {email}.", "email") from None
    return user


async def hash_account_password(services: Services, password: str, field: str = "password") -> str:
    if len(password) < MIN_PASSWORD_LENGTH:
        message = f"A password needs at least {MIN_PASSWORD_LENGTH} characters."
        raise Refusal(ErrorCode.INVALID, message, field)
    return await hash_password(services, password, field)


def clean_email(text: str) -> str:
    email = text.strip().lower()
    if len(email) > 254 or not _EMAIL.fullmatch(email) or CONTROL_CHARACTER.search(email):
        raise Refusal(ErrorCode.INVALID, "This is not an e-mail address.", "email")
    return email


async def first_workspace_id(user_id: int) -> int:
    return (await Membership.filter(user_id=user_id).order_by("id").limit(1))[0].workspace_id


async def act_as(email: str) -> Actor:
    """For the command line, whose user holds the database and so needs no password."""
    user = await User.get_or_none(email=clean_email(email))
    if user is None:
        raise Refusal(ErrorCode.NOT_FOUND, f"There is no user {email}. Make one with `waypost user create`.")
    permissions = WORKSPACE_PERMISSIONS | {Permission.ACCOUNT}
    return Actor(user.id, await first_workspace_id(user.id), permissions)


async def user_of(actor: Actor) -> User:
    return await User.get(id=actor.user_id)


async def workspace_of_actor(actor: Actor) -> Workspace:
    return await Workspace.get(id=actor.workspace_id)
