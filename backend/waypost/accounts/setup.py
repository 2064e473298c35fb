"""The one-time link that creates the first admin."""

import hmac

from waypost.accounts import audit
from waypost.accounts.audit import Action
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


async def is_setup_needed() -> bool:
    return not await User.exists(is_admin=True)


def setup_link(services: Services) -> str:
    # A fragment is never sent to a server, so the token stays out of proxies' logs.
    return f"{services.settings.base_url}/admin/setup#token={_token(services)}"


async def complete_setup(
    services: Services, token: str, email: str, password: str, time_zone: str | None
) -> User:
    if not hmac.compare_digest(token.encode(errors="replace"), _token(services).encode()):
        message = "This set-up link is not right. Use the one that Waypost printed when it started."
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, message, "token")
    email = clean_email(email)
    password_hash = await hash_account_password(services, password)
    async with taking_turns():  # of two people with the link, one gets in
        if not await is_setup_needed():
            raise Refusal(ErrorCode.INVALID, "This set-up link has been used. Sign in instead.", "token")
        user = await insert_user(email, password_hash, is_admin=True)
        await add_workspace(user, time_zone=time_zone)
        await audit.record_own(user, "", Action.USER_CREATED, f"{email}, as the first admin")
        return user


def _token(services: Services) -> str:
    return services.key_for(f"setup {services.identity}").hex()[:32]
