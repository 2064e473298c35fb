"""Changing a password, and resetting a forgotten one."""

from datetime import timedelta

from waypost.accounts import audit, mail, tokens
from waypost.accounts.audit import Action
from waypost.accounts.sessions import Device, Tokens, start_session, switch_workspace
from waypost.accounts.sign_in import Challenge, let_in
from waypost.accounts.two_factor import confirm_password
from waypost.accounts.users import clean_email, hash_account_password, own_account, user_called
from waypost.core.actor import Actor
from waypost.core.errors import ErrorCode, Refusal
from waypost.db.models.accounts import Session, User
from waypost.db.sql import transaction
from waypost.services import Services

MAILED_LINK_LIFETIME = timedelta(hours=1)


async def change_password(services: Services, actor: Actor, current: str, new: str, device: Device) -> Tokens:
    """Ends every session of the user, and starts a new one for the caller."""
    user = await own_account(actor)
    await confirm_password(services, user, current, "currentPassword")
    await _replace_password(user, await hash_account_password(services, new, "newPassword"))
    await audit.record(actor, Action.PASSWORD_CHANGED, user.email)
    started = await start_session(services, user, device, "new password")
    here = await switch_workspace(services, started.actor, actor.workspace_id)
    return Tokens(here.access, here.actor, started.refresh)


async def request_reset(services: Services, email: str, address: str) -> None:
    if not services.settings.smtp_url:
        message = "This server sends no e-mail. Ask its admin to reset your password."
        raise Refusal(ErrorCode.INVALID, message)
    email = clean_email(email)

    async def draft() -> mail.Mail | None:
        user = await User.get_or_none(email=email, suspended_at=None)
        # A password would let someone stay after the provider has shut them out.
        if user is None or (user.oidc_subject and not user.password_hash):
            return None
        text = (
            f"Open this link within an hour to choose a new password:\n\n"
            f"{reset_link(services, user, MAILED_LINK_LIFETIME)}\n\n"
            "If you did not ask for it, ignore this message. Your password stays as it is.\n"
        )
        return mail.Mail(email, "Reset your Waypost password", text)

    await mail.send_for_stranger(services, email, address, draft)


def reset_link(services: Services, user: User, lifetime: timedelta) -> str:
    return mail.app_link(services, "reset", tokens.sign_for_user(services, "reset", lifetime, user))


async def complete_reset(services: Services, token: str, password: str, device: Device) -> Tokens | Challenge:
    user = await tokens.read_user(services, "reset", token)
    if user is None:
        raise _spent()
    await _replace_password(user, await hash_account_password(services, password))
    await audit.record_own(user, device.address, Action.PASSWORD_RESET, user.email)
    return await let_in(services, user, device, "reset link")


async def set_password(services: Services, email: str, password: str) -> None:
    """For the command line."""
    user = await user_called(email)
    await _replace_password(user, await hash_account_password(services, password))
    await audit.record(None, Action.PASSWORD_RESET, user.email)


async def _replace_password(user: User, new_hash: str) -> None:
    async with transaction():
        if not await User.filter(id=user.id, password_hash=user.password_hash).update(password_hash=new_hash):
            raise _spent()
        await Session.filter(user=user).delete()
    user.password_hash = new_hash


def _spent() -> Refusal:
    return Refusal(
        ErrorCode.WRONG_CREDENTIALS, "This link has expired or been used. Ask for a new one.", "token"
    )
