"""Where a visitor goes: a pure function of the link, the visit and the time."""

from enum import Enum
from functools import lru_cache

from msgspec import Struct

from waypost.core.bots import is_bot, is_preview_bot
from waypost.core.forwarding import campaign_of, with_path, with_query
from waypost.core.records import LinkRecord, LinkStatus
from waypost.core.routing import Senses, variant_for
from waypost.core.visit import Visit

FALLBACK_ROUTE = "Fallback"


class Go(Struct, frozen=True, gc=False):
    url: str
    # For the click's record: the rule or variant that chose the URL, and the URL's utm_ parameters.
    route: str = ""
    campaign: str = ""
    # The visitor may go only if one of the link's limited uses can be had.
    spends_a_use: bool = False


class Stop(Struct, frozen=True, gc=False):
    # None if the link is there, but not the path that was asked for below it.
    status: LinkStatus | None


class Show(Enum):
    """A page stands between the visitor and the destination."""

    PASSWORD = "password"
    BUTTON = "button"
    CARD = "card"


Decision = Go | Stop | Show

_ACTIVE = LinkStatus.ACTIVE
_ENDED = (LinkStatus.EXPIRED, LinkStatus.USED_UP)
_campaign_of = lru_cache(1024)(campaign_of)


def decide(
    link: LinkRecord, visit: Visit, now: int, senses: Senses, path: str = "", unlocked: bool = False
) -> Decision:
    """`path` is what followed the alias. `unlocked`: the password was right, or the button was pressed."""
    if link.plain:
        return Go(link.destination, "", link.campaign)
    status = link.status(now)
    if status is not _ACTIVE:
        if link.fallback_url and status in _ENDED:
            return Go(link.fallback_url, FALLBACK_ROUTE, _campaign_of(link.fallback_url))
        return Stop(status)
    if (link.card or link.password_hash or link.max_clicks) and (page := _page(link, visit, unlocked)):
        return page
    url, route = _route(link, visit, now, senses)
    campaign = _campaign_of(url) if route else link.campaign
    if path and link.forward_path:
        below = with_path(url, path)
        if below is None:
            return Stop(None)
        url = below
    if visit.query and link.forward_query:
        url = with_query(url, visit.query)
    return Go(url, route, campaign, link.max_clicks is not None)


def _page(link: LinkRecord, visit: Visit, unlocked: bool) -> Show | None:
    if link.card and not unlocked and is_preview_bot(visit.user_agent):
        return Show.CARD
    if link.password_hash:
        return None if unlocked else Show.PASSWORD
    # Mail scanners pose as browsers, but press no buttons.
    if link.max_clicks and (is_bot(visit) or (link.max_clicks == 1 and not unlocked)):
        return Show.BUTTON
    return None


def _route(link: LinkRecord, visit: Visit, now: int, senses: Senses) -> tuple[str, str]:
    for rule in link.rules:
        if rule.unmet(visit, now, senses) is None:
            return rule.destination, rule.name
    if link.variants:
        variant = variant_for(link.variants, link.id, visit)
        return variant.destination, variant.name
    return link.destination, ""
