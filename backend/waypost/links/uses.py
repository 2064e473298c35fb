"""Spending the uses of links that have a click limit. The database is the one place that counts them."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from waypost.cache.batcher import Batcher
from waypost.core.errors import database_is_away
from waypost.db import sql
from waypost.db.models.links import Link
from waypost.links.edit import Edit, editing
from waypost.links.save import lock_links, save_links
from waypost.services import Services

PATIENCE = 2.5
_LONGEST_TRANSACTION = 35


@dataclass(eq=False)
class _Ticket:
    link_id: int
    waiting: bool = True
    admitted: bool = False


class Turnstile:
    """Visitors who arrive while one commit is under way share the next."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._batches = Batcher(self._serve)

    async def admit(self, link_id: int) -> bool:
        """False if no use is left. Refuses if the database cannot say."""
        if self._services.cache.log.database.is_open:
            raise database_is_away()
        ticket = _Ticket(link_id)
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._batches.ask(ticket)
        except sql.OUTAGES:  # which include the time-out
            raise database_is_away() from None
        finally:
            ticket.waiting = False

    async def _serve(self, tickets: list[_Ticket]) -> dict[_Ticket, bool]:
        async with asyncio.timeout(_LONGEST_TRANSACTION):
            async with sql.transaction():
                for_last_uses = await _admit(tickets, None)
            # Only the last use is a change that others must hear of, so only it waits for an edit's turn.
            if for_last_uses:
                async with editing(self._services, len(for_last_uses)) as edit:
                    await _admit(for_last_uses, edit)
        return {ticket: ticket.admitted for ticket in tickets}


async def _admit(tickets: Sequence[_Ticket], edit: Edit | None) -> list[_Ticket]:
    """Without an edit, it gives back the tickets for each link that they would use up."""
    links = await lock_links(Link.all(), {ticket.link_id for ticket in tickets})
    queues = defaultdict(list)
    for ticket in tickets:
        if ticket.waiting:  # no use is spent on a visitor who has had a 503
            queues[links[ticket.link_id]].append(ticket)
    left_over, spent, ended = [], [], []
    for link, queue in queues.items():
        if link.max_clicks is not None:
            left = max(0, link.max_clicks - link.uses)
            if not left:
                continue
            if len(queue) >= left:
                if edit is None:
                    left_over += queue
                    continue
                del queue[left:]
                link.used_up = True
                ended.append(link)
            spent.append((link.id, len(queue)))
        for ticket in queue:
            ticket.admitted = True
    await sql.run_many("UPDATE links SET uses = uses + $2 WHERE id = $1", spent)
    if edit:
        await save_links(edit, "use_up", None, dict.fromkeys(ended, ("used_up",)))
    return left_over
