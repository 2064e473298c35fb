"""Suspending users, and what becomes of their links."""

from waypost.accounts import administration
from waypost.core.actor import Actor
from waypost.db.models.accounts import User
from waypost.db.models.moderation import Ban
from waypost.moderation.bans import ban_links_of, lift_some
from waypost.services import Services


async def suspend_user(services: Services, actor: Actor, user_id: int, *, ban_links: bool) -> User:
    """Calling it again finishes the work, should it have been cut short."""
    user = await administration.suspend(actor, user_id)
    if ban_links:
        await ban_links_of(services, actor, user)
    return user


async def reinstate_user(services: Services, actor: Actor, user_id: int) -> User:
    user = await administration.reinstate(actor, user_id)
    while await lift_some(services, actor, Ban.filter(suspended_user_id=user.id)):
        if not await User.exists(id=user.id, suspended_at=None):
            break  # another admin has suspended them again
    return user
