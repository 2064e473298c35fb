"""Who may take a slug. Used inside an edit, where no other can be under way."""

from collections.abc import Iterable

from waypost.core.errors import ErrorCode, Refusal
from waypost.core.records import Entry, Spelling
from waypost.core.resolve import Match, Unloaded, candidates, key_of, resolve
from waypost.db import sql
from waypost.db.entries import read_entries, record_of
from waypost.db.models.links import Alias, Link


class Claims:
    def __init__(self) -> None:
        # What each key reaches, this edit's own claims included.
        self.entries: dict[str, Entry] = {}
        self._new_aliases: list[tuple[str, str, bool, int]] = []

    async def look_ahead(self, slugs: Iterable[tuple[int, str]]) -> None:
        """Read in one query what claiming these (domain, slug) pairs would read one by one."""
        keys = {key_of(domain_id, candidate) for domain_id, slug in slugs for candidate in candidates(slug)}
        if keys := keys - self.entries.keys():
            self.entries |= await read_entries(keys)

    async def reached_by(self, domain_id: int, slug: str) -> Match | None:
        while isinstance(found := resolve(domain_id, slug, self.entries.get), Unloaded):
            self.entries |= await read_entries([found.key])
        return found

    async def take_alias(self, link: Link) -> bool:
        """Give the link its slug as a custom alias. True if nothing had that key before."""
        reached = await self.reached_by(link.domain_id, link.slug)
        key = key_of(link.domain_id, link.slug)
        entry = self.entries[key]
        if reached and reached.link.workspace_id != link.workspace_id:
            raise _taken(link.slug, reached.slug)
        if any(spelling.slug == link.slug and spelling.link.id == link.id for spelling in entry.spellings):
            return False
        rivals = [spelling for spelling in entry.spellings if spelling.link.id != link.id]
        for rival in rivals:
            # Only its own workspace may use a deleted link's alias again, since printed codes outlive links.
            if rival.link.deleted_at is None or rival.link.workspace_id != link.workspace_id:
                raise _taken(link.slug, rival.slug)
        if rivals:
            await Alias.filter(key=key, link_id__not=link.id).delete()
            self.entries[key] = Entry(entry.as_of, tuple(s for s in entry.spellings if s not in rivals))
        return self.take(link, custom=True) and not rivals

    def take(self, link: Link, *, custom: bool) -> bool:
        """Give the link its slug, which was found free. True if nothing had that key before."""
        key = key_of(link.domain_id, link.slug)
        entry = self.entries[key]
        self.entries[key] = Entry(
            entry.as_of, (*entry.spellings, Spelling(link.slug, custom, record_of(link)))
        )
        self._new_aliases.append((key, link.slug, custom, link.id))
        return not entry.spellings

    async def save(self) -> None:
        await sql.insert("aliases", ("key", "slug", "custom", "link_id"), self._new_aliases)


def _taken(slug: str, by: str) -> Refusal:
    why = "is already taken" if slug == by else f"would be confused with “{by}”, which is taken"
    return Refusal(ErrorCode.TAKEN, f"“{slug}” {why}.", "slug")
