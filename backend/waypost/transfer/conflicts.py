"""Aliases that are taken: by the same link, imported before, or by another."""

from collections.abc import Sequence

from waypost.core.errors import ErrorCode, Refusal
from waypost.core.resolve import key_of
from waypost.db.entries import read_entries
from waypost.links.claims import Claims
from waypost.links.create import check_aliases
from waypost.links.drafts import NewLink

# A row whose alias leads to its destination already.
ALREADY_THERE = Refusal(ErrorCode.TAKEN, "It is there already.")


async def explain_conflicts(refusals: dict[NewLink, Refusal]) -> None:
    """Replaces each bare "taken" that is about one of the workspace's own links."""
    taken = {
        new: key_of(new.link.domain_id, new.link.slug)
        for new, refusal in refusals.items()
        if refusal.code is ErrorCode.TAKEN and refusal is not ALREADY_THERE
    }
    entries = await read_entries(set(taken.values())) if taken else {}
    for new, key in taken.items():
        link = new.link
        for spelling in entries[key].spellings:
            holder = spelling.link
            if spelling.slug != link.slug or holder.workspace_id != link.workspace_id:
                continue
            if holder.destination == link.destination:
                refusals[new] = ALREADY_THERE
            else:
                how = (
                    "belongs to a deleted link"
                    if holder.deleted_at
                    else f"leads to {holder.destination[:200]}"
                )
                refusals[new] = Refusal(
                    ErrorCode.TAKEN, f"“{link.slug}” {how} already, and was left as it is."
                )


class Rehearsal:
    """What storing would refuse, found without writing anything."""

    def __init__(self) -> None:
        # The destination of each alias so far. Both are hashes, so that a million fit in memory.
        self._claimed: dict[int, int] = {}

    async def refusals(self, drafts: Sequence[NewLink]) -> dict[NewLink, Refusal]:
        claims, refusals = Claims(), {}
        await claims.look_ahead(name for new in drafts for name in new.names())
        for new in drafts:
            try:
                await check_aliases(claims, new)
                self._claim(new)
            except Refusal as refusal:
                refusals[new] = refusal
        return refusals

    def _claim(self, new: NewLink) -> None:
        destination, names = hash(new.link.destination), new.names()
        if self._claimed.get(hash(names[0])) == destination:
            raise ALREADY_THERE.with_traceback(None)
        for name in names:
            if hash(name) in self._claimed:
                raise Refusal(ErrorCode.TAKEN, f"“{name[1]}” is taken by an earlier row of the file.")
        for name in names:
            self._claimed[hash(name)] = destination
