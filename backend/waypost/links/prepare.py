"""The slow part of reading links' fields, which is done before an edit takes its turn."""

from collections.abc import Sequence
from typing import TypeVar

from waypost.accounts.passwords import hash_password
from waypost.cache.limits import Limit
from waypost.core.actor import Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.links.domains import require_domain
from waypost.links.fields import LinkFields
from waypost.services import Services

T = TypeVar("T")

MAX_BULK = 1000
NEW_PASSWORDS = Limit("new link passwords", 1000)


class Preparer:
    """Serves one call. Its links that are given the same password share one hash."""

    def __init__(self, services: Services, actor: Actor) -> None:
        actor.require(Permission.LINKS_WRITE)
        self._services = services
        self._actor = actor
        self._hashes: dict[str, str] = {}

    async def prepare(self, given: LinkFields | Refusal) -> LinkFields:
        """A row of a bulk call may have been refused while it was being read."""
        if isinstance(given, Refusal):
            raise given
        fields = given.copy()
        if "domain" in fields:
            fields["domain_id"] = await require_domain(self._services, fields.pop("domain"))
        if "password" in fields:
            password = fields.pop("password")
            fields["password_hash"] = None if password is None else await self._hash(password)
        return fields

    async def _hash(self, password: str) -> str:
        if not password:
            raise Refusal(ErrorCode.INVALID, "The password is empty. For no password, send null.", "password")
        if password not in self._hashes:
            await self._services.limiter.spend(NEW_PASSWORDS, str(self._actor.user_id))
            self._hashes[password] = await hash_password(self._services, password)
        return self._hashes[password]


def check_bulk(rows: Sequence[object], field: str) -> None:
    if len(rows) > MAX_BULK:
        message = f"One call takes at most {MAX_BULK:,} links, and this one has {len(rows):,}."
        raise Refusal(ErrorCode.TOO_LONG, message, field)


def only(outcomes: Sequence[T | Refusal]) -> T:
    """The outcome of a call for one link."""
    [outcome] = outcomes
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome
