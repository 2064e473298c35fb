"""Saying where a visitor would go, and why."""

from dataclasses import dataclass
from enum import Enum

from waypost.core.decide import FALLBACK_ROUTE, Go, Show, Stop, decide
from waypost.core.records import LinkRecord, LinkStatus
from waypost.core.routing import Condition, Senses
from waypost.core.visit import Visit


class RouteOutcome(Enum):
    REDIRECT = "REDIRECT"
    PASSWORD = "PASSWORD"
    BUTTON = "BUTTON"
    CARD = "CARD"
    NOT_FOUND = "NOT_FOUND"
    GONE = "GONE"


@dataclass(frozen=True)
class Explanation:
    outcome: RouteOutcome
    # Where the visitor ends up, after any password or button.
    url: str | None
    route: str | None
    reason: str
    # Each rule that was tried, with a condition that failed. None for the rule that applied.
    tried: list[tuple[str, Condition | None]]


_STATES = {
    None: "The extra path would leave the destination's own.",
    LinkStatus.SCHEDULED: "The link has not started yet.",
    LinkStatus.PAUSED: "The link is paused.",
    LinkStatus.EXPIRED: "The link has expired.",
    LinkStatus.USED_UP: "The link has reached its click limit.",
    LinkStatus.BANNED: "The link is banned.",
    LinkStatus.DELETED: "The link is in the bin.",
}
_PAGES = {
    Show.PASSWORD: "The visitor is first asked for the password.",
    Show.BUTTON: "The visitor is first asked to press a button.",
    Show.CARD: "A preview bot is shown the link's own card.",
}


def explain(link: LinkRecord, visit: Visit, now: int, senses: Senses, path: str = "") -> Explanation:
    if path and not link.forward_path:
        return Explanation(RouteOutcome.NOT_FOUND, None, None, "The link does not forward extra paths.", [])
    first = decide(link, visit, now, senses, path)
    last = decide(link, visit, now, senses, path, unlocked=True) if isinstance(first, Show) else first
    if isinstance(last, Stop):
        outcome = RouteOutcome.NOT_FOUND if last.status in (None, LinkStatus.SCHEDULED) else RouteOutcome.GONE
        return Explanation(outcome, None, None, _STATES[last.status], [])
    outcome = RouteOutcome[first.name] if isinstance(first, Show) else RouteOutcome.REDIRECT
    if isinstance(last, Show):
        reason = "Bots neither use up a limited link nor learn where it goes."
        return Explanation(outcome, None, None, reason, [])
    if last.route == FALLBACK_ROUTE:
        reason = f"{_STATES[link.status(now)]} Visitors go to its fallback URL."
        return Explanation(outcome, last.url, last.route, reason, [])
    tried = []
    for rule in link.rules:
        tried.append((rule.name, rule.unmet(visit, now, senses)))
        if rule.name == last.route:
            break
    reasons = [_PAGES[first]] if isinstance(first, Show) else []
    return Explanation(outcome, last.url, last.route or None, " ".join([*reasons, _why(link, last)]), tried)


def _why(link: LinkRecord, go: Go) -> str:
    if any(rule.name == go.route for rule in link.rules):
        return f"“{go.route}” is the first rule that applies."
    start = "No rule applies, so this visitor" if link.rules else "This visitor"
    if not go.route:
        return f"{start} goes to the link's destination."
    weights = {variant.name: variant.weight for variant in link.variants}
    return f"{start} falls in variant “{go.route}”, as {weights[go.route] / sum(weights.values()):.0%} do."
