"""What the drain does with a batch of clicks."""

import asyncio
from concurrent.futures import Executor
from dataclasses import dataclass

from waypost.core.bots import is_bot
from waypost.core.visit import Click
from waypost.db import sql
from waypost.services import Services

_ADD_COUNTS = """
    UPDATE link_counts
    SET clicks = clicks + $2, bot_clicks = bot_clicks + $3,
        last_click_at = CASE WHEN last_click_at < $4 THEN $4 ELSE last_click_at END
    WHERE link_id = $1
"""


@dataclass(frozen=True)
class Prepared:
    counts: list[tuple[int, int, int, int]]


class Recorder:
    def __init__(self, services: Services) -> None:
        self._services = services

    async def prepare(self, clicks: list[Click], background: Executor) -> Prepared:
        """The slow work, done outside the transaction and at low priority."""
        return await asyncio.get_running_loop().run_in_executor(background, _tally, clicks)

    async def write(self, prepared: Prepared) -> None:
        """Runs in the transaction that moves the journal's offsets."""
        await sql.run_many(_ADD_COUNTS, prepared.counts)

    async def committed(self, prepared: Prepared) -> None:
        """Runs after the commit, at most once."""


def _tally(clicks: list[Click]) -> Prepared:
    counts: dict[int, list[int]] = {}
    for click in clicks:
        count = counts.get(click.link_id) or counts.setdefault(click.link_id, [0, 0, 0])
        if is_bot(click.visit):
            count[1] += 1
        else:
            count[0] += 1
            count[2] = max(count[2], click.at)
    # In order, so that two nodes' drains cannot deadlock.
    return Prepared(
        [(link_id, people, bots, last) for link_id, (people, bots, last) in sorted(counts.items())]
    )
