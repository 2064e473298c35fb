"""Making one's own account, from an invitation or from a link sent to one's address."""

from datetime import timedelta

from waypost.accounts import audit, mail, tokens
from waypost.accounts.audit import Action
from waypost.accounts.invitations import join, require_invitation
from waypost.accounts.users import (
    add_workspace,
    clean_email,
    hash_account_password,
    insert_user,
    taking_turns,
)
from waypost.core.errors import ErrorCode, Refusal
from waypost.db.models.accounts import User
from waypost.services import Services
from waypost.settings import Settings

LINK_LIFETIME = timedelta(hours=24)


def is_open(settings: Settings) -> bool:
    return settings.sign_up == "open" and bool(settings.smtp_url)


async def request_sign_up(services: Services, email: str, address: str) -> None:
    """Only the mailbox learns whether the address has an account."""
    _require_open(services)
    email = clean_email(email)

    async def draft() -> mail.Mail:
        if await User.exists(email=email):
            text = f"You already have an account. Sign in here:\n\n{services.settings.base_url}/admin\n\n"
        else:
            token = tokens.sign(services, "sign-up", LINK_LIFETIME, email=email)
            link = mail.app_link(services, "sign-up", token)
            text = f"Open this link within a day to create your account:\n\n{link}\n\n"
        return mail.Mail(email, "Your Waypost account", f"{text}If you did not ask for this, ignore it.\n")

    await mail.send_for_stranger(services, email, address, draft)


async def complete_sign_up(
    services: Services, token: str, password: str, time_zone: str | None, address: str
) -> User:
    _require_open(services)
    claims = tokens.read(services, "sign-up", token)
    if claims is None or await User.exists(email=claims["email"]):
        message = "This link has expired or been used. Ask for a new one."
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, message, "token")
    password_hash = await hash_account_password(services, password)
    async with taking_turns():
        user = await insert_user(claims["email"], password_hash)
        await add_workspace(user, time_zone=time_zone)
        await audit.record_own(user, address, Action.USER_CREATED, f"{user.email}, by signing up")
    return user


async def sign_up_by_invitation(services: Services, token: str, password: str, address: str) -> User:
    opened = await require_invitation(services, token)
    if not opened.can_sign_up:
        raise Refusal(ErrorCode.INVALID, "This link cannot create an account. Sign in to accept it.", "token")
    if await User.exists(email=opened.invitation.email):
        raise Refusal(ErrorCode.TAKEN, "You already have an account. Sign in to accept the invitation.")
    password_hash = await hash_account_password(services, password)
    async with taking_turns():
        invitation = (await require_invitation(services, token)).invitation
        user = await insert_user(invitation.email, password_hash)
        await audit.record_own(user, address, Action.USER_CREATED, f"{user.email}, by invitation")
        await join(user, invitation, address)
    return user


def _require_open(services: Services) -> None:
    if not is_open(services.settings):
        raise Refusal(ErrorCode.INVALID, "This server does not take sign-ups. Ask for an invitation.")
