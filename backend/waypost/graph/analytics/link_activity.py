import strawberry

from waypost.db.models import links as models
from waypost.graph.common import BigInt, resolver
from waypost.graph.context import Info
from waypost.links.find import counts_of


@strawberry.type
class LinkActivity:
    """The fields of Link that come from its clicks."""

    row: strawberry.Private[models.Link]

    @resolver("Clicks by people, over its whole life.")
    async def clicks(self, info: Info) -> BigInt:
        return BigInt((await info.context.load(counts_of, self.row.id)).clicks)

    @resolver("Visits by bots, HEAD requests and prefetches, over its whole life.")
    async def bot_clicks(self, info: Info) -> BigInt:
        return BigInt((await info.context.load(counts_of, self.row.id)).bot_clicks)
