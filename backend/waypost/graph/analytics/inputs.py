from datetime import date

import strawberry

from waypost.analytics import query
from waypost.analytics.series import Interval
from waypost.core.actor import Actor
from waypost.core.dimensions import Dimension
from waypost.graph.common import doc

strawberry.enum(
    Dimension,
    description="What clicks are broken down and filtered by. A LINK value is a link's id, a COUNTRY value "
    "its ISO 3166 code, and a LANGUAGE value its ISO 639 code. CHANNEL is `qr` or `link`. ROUTE is the rule "
    "or variant that chose the destination. REGION and CITY need a city database.",
)
strawberry.enum(Interval, description="The length of a point. Weeks begin on Monday.")


@strawberry.input(description="Keeps the clicks that have any of these values.")
class Filter:
    dimension: Dimension = doc("What to look at.")
    values: list[str] = doc("As the rows of a breakdown give them, `(unknown)` included.")


@strawberry.input(description="What a report is about. Days are those of the workspace's time zone.")
class AnalyticsInput:
    link_id: strawberry.ID | None = doc("One link, in place of the whole workspace.", default=None)
    tag: str | None = doc("The links that have this tag now, in place of the whole workspace.", default=None)
    first: date = doc("The first day.", name="from")
    last: date = doc("The last day, which is included.", name="to")
    filters: list[Filter] | None = doc("A click must meet them all.", default=None)

    async def as_query(self, actor: Actor) -> query.Query:
        scope = await query.scope_of(actor, self.link_id, self.tag)
        return query.make_query(scope, self.first, self.last, plain_filters(self.filters))


def plain_filters(filters: list[Filter] | None) -> list[query.Filter]:
    return [(each.dimension, each.values) for each in filters or ()]
