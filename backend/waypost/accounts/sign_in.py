"""Signing in: a first proof, then a code if the account asks for one."""

from dataclasses import dataclass
from datetime import timedelta

from waypost.accounts import audit, tokens
from waypost.accounts.audit import Action
from waypost.accounts.passwords import verify_password
from waypost.accounts.sessions import Device, Tokens, start_session
from waypost.accounts.two_factor import spend_code
from waypost.accounts.users import clean_email
from waypost.cache.limits import Limit
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.proxies import network_of
from waypost.db.models.accounts import User
from waypost.services import Services

CHALLENGE_LIFETIME = timedelta(minutes=10)

# No limit is by account alone, since that would let a stranger lock its owner out.
_ATTEMPTS_ON_ONE_ACCOUNT = Limit("sign-in attempts", 10)
_ATTEMPTS_FROM_ONE_ADDRESS = Limit("sign-in attempts", 60)


@dataclass(frozen=True)
class Challenge:
    """Shows that the first proof was given. With a code, it starts a session."""

    token: str


async def sign_in(services: Services, email: str, password: str, device: Device) -> Tokens | Challenge:
    email, network = clean_email(email), network_of(device.address)
    await services.limiter.spend(_ATTEMPTS_ON_ONE_ACCOUNT, f"{network} {email}")
    await services.limiter.spend(_ATTEMPTS_FROM_ONE_ADDRESS, network)
    user = await User.get_or_none(email=email)
    if not await verify_password(services, password, user.password_hash if user else None) or not user:
        # Written for unknown addresses too, so that both answers take the same time.
        await audit.record_own(email, device.address, Action.SIGN_IN_FAILED, "password")
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, "The e-mail address or the password is wrong.")
    return await let_in(services, user, device, "password")


async def let_in(services: Services, user: User, device: Device, how: str) -> Tokens | Challenge:
    """Every first proof ends here, so that none gets round the second factor."""
    if user.suspended_at:
        await audit.record_own(user, device.address, Action.SIGN_IN_FAILED, "suspended")
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, "This account is suspended. Ask this server's admin.")
    if user.totp_secret:
        return Challenge(tokens.sign_for_user(services, "challenge", CHALLENGE_LIFETIME, user))
    return await start_session(services, user, device, how)


async def answer_challenge(services: Services, challenge: str, code: str, device: Device) -> Tokens:
    user = await tokens.read_user(services, "challenge", challenge)
    if user is None:
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, "This took too long. Sign in again.", "challenge")
    return await start_session(services, user, device, await spend_code(services, user, code, device.address))
