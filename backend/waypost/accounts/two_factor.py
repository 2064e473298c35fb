"""Codes from an authenticator app (TOTP), and recovery codes for when it is lost."""

import hmac
import re
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

import pyotp

from waypost.accounts import audit, tokens
from waypost.accounts.audit import Action
from waypost.accounts.passwords import verify_password
from waypost.accounts.sessions import revoke_other_sessions
from waypost.accounts.users import own_account
from waypost.cache.limits import Limit
from waypost.core.actor import Actor
from waypost.core.errors import ErrorCode, Refusal
from waypost.db.models.accounts import RecoveryCode, User
from waypost.db.sql import transaction
from waypost.services import Services

RECOVERY_CODES = 10
_STEP_SECONDS = 30
_ENROLMENT_LIFETIME = timedelta(minutes=30)
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"

# By account, whatever the address: only someone who has passed the first step can use these up.
_CODES = (Limit("codes", 10), Limit("codes", 30, seconds=3600))
_PASSWORD_CHECKS = Limit("password attempts", 10)


@dataclass(frozen=True)
class Enrolment:
    """Nothing is stored until a code shows that the app has the secret."""

    secret: str
    uri: str
    token: str


async def begin_enrolment(services: Services, actor: Actor, password: str) -> Enrolment:
    user = await own_account(actor)
    if user.password_hash:
        await confirm_password(services, user, password, "password")
    secret = pyotp.random_base32()
    issuer = f"Waypost ({urlsplit(services.settings.base_url).hostname})".replace(":", " ")
    token = tokens.sign(services, "enrolment", _ENROLMENT_LIFETIME, session=actor.session_id, secret=secret)
    return Enrolment(secret, pyotp.TOTP(secret).provisioning_uri(name=user.email, issuer_name=issuer), token)


async def enable(services: Services, actor: Actor, enrolment: str, code: str) -> list[str]:
    """Gives the recovery codes, and ends the sessions that were started without a code."""
    user = await own_account(actor)
    claims = tokens.read(services, "enrolment", enrolment)
    if claims is None or claims["session"] != actor.session_id:
        raise Refusal(ErrorCode.INVALID, "This took too long. Start again.", "enrolment")
    step = _step_of(claims["secret"], _bare(code))
    if step is None:
        raise _wrong_code()
    async with transaction():
        if not await User.filter(id=user.id, totp_secret=None).update(
            totp_secret=claims["secret"], totp_step=step
        ):
            raise Refusal(ErrorCode.INVALID, "Two-factor sign-in is already on.")
        await audit.record(actor, Action.TWO_FACTOR_ENABLED, user.email)
        await revoke_other_sessions(actor)
        return await _new_recovery_codes(user)


async def disable(services: Services, actor: Actor, code: str) -> None:
    user = await own_account(actor)
    await spend_code(services, user, code, actor.address)
    await remove_second_factor(actor, user)


async def replace_recovery_codes(services: Services, actor: Actor, code: str) -> list[str]:
    user = await own_account(actor)
    await spend_code(services, user, code, actor.address)
    async with transaction():
        await audit.record(actor, Action.RECOVERY_CODES_REPLACED, user.email)
        return await _new_recovery_codes(user)


async def recovery_codes_left(actor: Actor) -> int:
    return await RecoveryCode.filter(user=await own_account(actor)).count()


async def remove_second_factor(by: Actor | None, user: User) -> None:
    async with transaction():
        await User.filter(id=user.id).update(totp_secret=None)
        await RecoveryCode.filter(user=user).delete()
        await audit.record(by, Action.TWO_FACTOR_DISABLED, user.email)


async def spend_code(services: Services, user: User, code: str, address: str) -> str:
    """Accepts a code of either kind, once, and says which kind it was."""
    if not user.totp_secret:
        raise Refusal(ErrorCode.INVALID, "Two-factor sign-in is off.")
    for limit in _CODES:
        await services.limiter.spend(limit, str(user.id))
    code = _bare(code)
    step = _step_of(user.totp_secret, code)
    if step and await User.filter(id=user.id, totp_step__lt=step).update(totp_step=step):
        return "authenticator code"
    if await RecoveryCode.filter(user=user, code_hash=tokens.hash_secret(code)).delete():
        return "recovery code"
    await audit.record_own(user, address, Action.SIGN_IN_FAILED, "code")
    if step:
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, "This code has been used. Wait for the next one.", "code")
    raise _wrong_code()


async def confirm_password(services: Services, user: User, password: str, field: str) -> None:
    """Before a change that would let someone at an unattended screen take the account."""
    await services.limiter.spend(_PASSWORD_CHECKS, str(user.id))
    if not await verify_password(services, password, user.password_hash):
        raise Refusal(ErrorCode.WRONG_CREDENTIALS, "This is not your current password.", field)


def _step_of(secret: str, code: str) -> int | None:
    """A step either side of the present one is allowed, for slow fingers and clocks."""
    now, codes = int(time.time()) // _STEP_SECONDS, pyotp.HOTP(secret)
    return next((step for step in (now + 1, now, now - 1) if hmac.compare_digest(codes.at(step), code)), None)


async def _new_recovery_codes(user: User) -> list[str]:
    codes = [
        "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(4))
        for _ in range(RECOVERY_CODES)
    ]
    await RecoveryCode.filter(user=user).delete()
    await RecoveryCode.bulk_create(
        RecoveryCode(user=user, code_hash=tokens.hash_secret(_bare(code))) for code in codes
    )
    return codes


def _bare(code: str) -> str:
    return re.sub("[^a-z0-9]", "", code[:100].lower())


def _wrong_code() -> Refusal:
    return Refusal(ErrorCode.WRONG_CREDENTIALS, "This code is wrong.", "code")
