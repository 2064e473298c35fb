from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Self

import strawberry

from waypost.analytics import live
from waypost.analytics.query import scope_of
from waypost.core.dimensions import Dimension
from waypost.core.instants import from_micros, now_micros
from waypost.graph.analytics.rows import ReportedLink
from waypost.graph.common import BigInt, doc, resolver
from waypost.graph.context import Info
from waypost.services import Services


@strawberry.type(description="One click. Whatever is unknown is null.")
class LiveClick:
    id: strawberry.ID = doc("The same in the query and in the subscription.")
    at: datetime = doc("When it happened.")
    link: ReportedLink | None = doc("The link that was clicked.")
    is_bot: bool = doc("Whether a program made it.")
    is_qr_scan: bool = doc("Whether it came from a QR code.")
    country: str | None = doc("An ISO 3166 code.")
    city: str | None = doc("With its region and country.")
    device: str | None = doc("Such as Desktop or Mobile.")
    os: str | None = doc("The operating system.")
    browser: str | None = doc("The browser, or the app that it is inside.")
    referrer: str | None = doc("The source or host that it came from.")
    route: str | None = doc("The rule or variant that chose the destination.")
    bot: str | None = doc("The bot's name.")
    bot_reason: str | None = doc("Why it does not count as a person.")

    @classmethod
    def of(cls, services: Services, found: live.LiveClick) -> Self:
        click, link = found
        shown = ("country", "city", "device", "os", "browser", "referrer", "route", "bot", "bot_reason")
        return cls(
            id=strawberry.ID(str(click.id)),
            at=from_micros(click.at),
            link=ReportedLink.of(services, link) if link else None,
            is_bot=click.is_bot,
            is_qr_scan=click.values[Dimension.CHANNEL] is not None,
            **{name: click.values[Dimension(name)] for name in shown},
        )


@strawberry.type(description="One minute.")
class Minute:
    start: datetime = doc("When it began.")
    clicks: BigInt = doc("Clicks by people.")
    bot_clicks: BigInt = doc("Visits by bots.")


@strawberry.type(description="The last 30 minutes.")
class RecentClicks:
    clicks: BigInt = doc("Clicks by people.")
    bot_clicks: BigInt = doc("Visits by bots.")
    minutes: list[Minute] = doc("Oldest first, ending with the one that is running.")
    latest: list[LiveClick] = doc(f"The last {live.LATEST} clicks at most, bots included, newest first.")


@strawberry.type(description="The clicks recorded since the last message. The counts are exact.")
class LiveClicks:
    clicks: BigInt = doc("Clicks by people.")
    bot_clicks: BigInt = doc("Visits by bots.")
    sample: list[LiveClick] = doc(f"The last {live.SAMPLE} of them at most, bots included, newest first.")


@strawberry.type
class LiveQueries:
    @resolver("The last 30 minutes of a link, a tag or the whole workspace.")
    async def recent_clicks(
        self, info: Info, link_id: strawberry.ID | None = None, tag: str | None = None
    ) -> RecentClicks:
        scope, now = await scope_of(info.context.actor, link_id, tag), now_micros()
        minutes = [
            Minute(start=from_micros(start), clicks=BigInt(clicks), bot_clicks=BigInt(bots))
            for start, clicks, bots in await live.recent_minutes(scope, now)
        ]
        return RecentClicks(
            clicks=BigInt(sum(minute.clicks for minute in minutes)),
            bot_clicks=BigInt(sum(minute.bot_clicks for minute in minutes)),
            minutes=minutes,
            latest=[
                LiveClick.of(info.context.services, each) for each in await live.recent_clicks(scope, now)
            ],
        )


@strawberry.type
class LiveSubscriptions:
    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="Clicks on a link, a tag or the workspace, from every node, at most twice a second. "
        "The first message is empty: it says that the feed has begun. It ends when its key or session does."
    )
    async def live_clicks(
        self, info: Info, link_id: strawberry.ID | None = None, tag: str | None = None
    ) -> AsyncGenerator[LiveClicks, None]:
        services, actor, is_first = info.context.services, info.context.actor, True
        scope = await scope_of(actor, link_id, tag)
        with services.part(live.Feeds).one_more(actor.user_id):
            async for clicks, bots, sample in live.follow(scope):
                if sample or is_first:
                    shown, is_first = [LiveClick.of(services, each) for each in sample], False
                    yield LiveClicks(clicks=BigInt(clicks), bot_clicks=BigInt(bots), sample=shown)
