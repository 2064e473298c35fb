"""Who sent an API request, and whether they may send another."""

from dataclasses import dataclass

from waypost.accounts.keys import KEY_PREFIX, key_actor
from waypost.accounts.sessions import actor_of_session, session_actor
from waypost.cache.limits import Limit
from waypost.core.actor import Actor
from waypost.core.errors import ErrorCode, Refusal, database_is_away
from waypost.core.proxies import network_of
from waypost.services import Services

API_CALLS = Limit("API calls", 3000)
ANONYMOUS_CALLS = Limit("API calls", 300)


@dataclass(frozen=True)
class Caller:
    address: str
    token: str
    known: Actor | None

    @property
    def actor(self) -> Actor:
        if self.known:
            return self.known
        raise not_signed_in(has_token=bool(self.token))


async def admit(services: Services, token: str, address: str) -> Caller:
    if services.cache.log.database.is_open:
        raise database_is_away()
    actor = await (key_actor if token.startswith(KEY_PREFIX) else session_actor)(services, token, address)
    caller = Caller(address, token, actor)
    await spend_calls(services, caller, 1)
    return caller


async def spend_calls(services: Services, caller: Caller, calls: int) -> None:
    if caller.known:
        await services.limiter.spend(API_CALLS, str(caller.known.user_id), calls)
    else:
        await services.limiter.spend(ANONYMOUS_CALLS, network_of(caller.address), calls)


def not_signed_in(*, has_token: bool) -> Refusal:
    if has_token:
        return Refusal(ErrorCode.UNAUTHENTICATED, "The API key or access token is unknown or has ended.")
    return Refusal(ErrorCode.UNAUTHENTICATED, "Sign in, or send the header `Authorization: Bearer KEY`.")


async def look_again(services: Services, caller: Caller) -> Caller:
    """The caller as they stand now, for a connection that stays open. It may outlast its access token."""
    actor = caller.known
    if actor and actor.session_id:
        actor = await actor_of_session(actor.session_id, actor.workspace_id, caller.address)
    elif actor:
        actor = await key_actor(services, caller.token, caller.address)
    return Caller(caller.address, caller.token, actor)


def bearer_token(authorization: str | None) -> str:
    scheme, _, token = (authorization or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
