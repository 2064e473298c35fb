"""Choosing the codes of new links that were given no alias."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from waypost.core.codes import CodeStrategy, base62, hashed_code, random_code
from waypost.core.slugs import is_reserved
from waypost.db import sql
from waypost.db.entries import record_of
from waypost.db.models.links import Link
from waypost.links.claims import Claims
from waypost.services import Services


class Codes:
    """Used inside an edit: `prepare`, then `choose` for each link, then `save`."""

    def __init__(self, services: Services, claims: Claims) -> None:
        self._services = services
        self._strategy = services.settings.codes
        self._claims = claims
        self._counter = 0
        self._offers: dict[int, Iterator[str]] = {}

    async def prepare(self, links: Sequence[Link]) -> list[tuple[int, str]]:
        """Gives each link's first choice of domain and code, to be looked up together."""
        if links and self._strategy is CodeStrategy.COUNTER:
            self._counter = (await sql.fetch("SELECT last_code FROM installation"))[0][0]
        first_choices = []
        for link in links:
            offers = self._offers_for(link)
            first = next(offers)
            self._offers[id(link)] = chain([first], offers)
            first_choices.append((link.domain_id, first))
        return first_choices

    async def choose(self, link: Link) -> int | None:
        """Sets the link's slug, unless the same link exists already: then it gives that one's id."""
        for code in self._offers[id(link)]:
            if is_reserved(code, self._services.reserved_words):
                continue
            reached = await self._claims.reached_by(link.domain_id, code)
            if reached is None:
                link.slug = code
                break
            twin = reached.link
            same_owner_and_url = (twin.workspace_id, twin.destination) == (
                link.workspace_id,
                link.destination,
            )
            if self._is_hashed(link) and same_owner_and_url and twin.is_plain():
                return twin.id
        return None

    async def save(self) -> None:
        if self._counter:
            await sql.fetch("UPDATE installation SET last_code = $1", self._counter)

    def _offers_for(self, link: Link) -> Iterator[str]:
        hashed = self._is_hashed(link)
        for attempt in count():
            if hashed:
                yield hashed_code(
                    self._services.key_for("codes"), link.workspace_id, link.destination, attempt
                )
            elif self._strategy is CodeStrategy.COUNTER:
                self._counter += 1
                yield base62(self._counter)
            else:
                yield random_code()

    def _is_hashed(self, link: Link) -> bool:
        # A link with conditions is never shared, so it may as well have a random code.
        return self._strategy is CodeStrategy.HASH and record_of(link).is_plain()
