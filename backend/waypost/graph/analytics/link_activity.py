from datetime import datetime

import strawberry

from waypost.analytics.sparklines import MAX_DAYS, sparklines
from waypost.core.instants import to_micros
from waypost.db.models import links as models
from waypost.graph.common import BigInt, resolver
from waypost.graph.context import Info
from waypost.links.find import counts_of


@strawberry.type
class LinkActivity:
    """The fields of Link that come from its clicks."""

    row: strawberry.Private[models.Link]

    @resolver("Clicks by people, over its whole life, with any that were imported.")
    async def clicks(self, info: Info) -> BigInt:
        return BigInt((await info.context.load(counts_of, self.row.id)).clicks)

    @resolver("Visits by bots, HEAD requests and prefetches, over its whole life.")
    async def bot_clicks(self, info: Info) -> BigInt:
        return BigInt((await info.context.load(counts_of, self.row.id)).bot_clicks)

    @resolver("When a person last clicked it, or null if none has.")
    async def last_click_at(self, info: Info) -> datetime | None:
        last = (await info.context.load(counts_of, self.row.id)).last_click_at
        return last if to_micros(last) else None

    @resolver(f"Clicks by people on each of the last days (at most {MAX_DAYS}), ending with today.")
    async def sparkline(self, info: Info, days: int = 14) -> list[int]:
        return await info.context.load(sparklines, (self.row.id, days))
