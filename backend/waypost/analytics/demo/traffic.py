"""Making up clicks, a day at a time. Links' popularity follows Zipf's law."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

from waypost.analytics.demo import audience
from waypost.analytics.demo.catalogue import Plan
from waypost.core.agents import describe
from waypost.core.days import HOUR, date_of, day_and_hour, hour_starts
from waypost.core.dimensions import QR
from waypost.core.forwarding import campaign_of
from waypost.core.routing import variant_for
from waypost.core.visit import Click, Visit

T = TypeVar("T")

_RETURNING = 0.18


class Target(NamedTuple):
    link_id: int
    plan: Plan


class Traffic:
    def __init__(
        self,
        rng: Random,
        workspace_id: int,
        zone: str,
        targets: Sequence[Target],
        country_of: Callable[[str], str],
    ) -> None:
        self._rng, self._workspace_id, self._zone, self._targets = rng, workspace_id, zone, targets
        self._campaigns = {
            link_id: campaign_of(plan.fields.get("destination") or "") for link_id, plan in targets
        }
        # The demo's addresses are drawn at random and sorted by country, so they suit any place database.
        self._networks: defaultdict[str, list[str]] = defaultdict(list)
        for _ in range(20_000):
            network = f"{rng.randrange(1, 224)}.{rng.randrange(256)}.{rng.randrange(256)}."
            for country in {"", country_of(f"{network}1")}:
                self._networks[country].append(network)

    def clicks(self, total: int, days: int, now: int) -> Iterator[Click]:
        """Exactly `total`, bots' among them, hour by hour up to `now`."""
        today = day_and_hour(self._zone, now)[0]
        hours = {ago: self._hours(today, ago, days, now) for ago in reversed(range(days))}
        whole = sum(weight for day in hours.values() for _, weight in day)
        made, so_far = 0, 0.0
        for ago, day in hours.items():
            popularity = list(accumulate(self._popularity(ago)))
            for span, weight in day:
                so_far += weight
                due = round(total * so_far / whole)
                while made < due:
                    count = min(due - made, 10_000)
                    yield from self._clicks_in(span, count, ago, popularity)
                    made += count

    def _popularity(self, ago: int) -> Iterator[float]:
        for rank, (_, plan) in enumerate(self._targets, 1):
            spike = plan.spikes[ago][0] if ago in plan.spikes else 1
            yield spike / rank if ago in plan.open_on else 0

    def _hours(self, today: int, ago: int, days: int, now: int) -> list[tuple[range, float]]:
        growth = 1 - 0.35 * ago / days
        weight = sum(self._popularity(ago)) * growth * audience.WEEK[date_of(today - ago).weekday()]
        weight *= self._rng.uniform(0.92, 1.08)
        starts = hour_starts(self._zone, today - ago)
        spans = {hour: range(start, min(start + HOUR, now + 1)) for hour, start in starts.items()}
        return [(span, weight * audience.DAY[hour % 24] * len(span)) for hour, span in spans.items() if span]

    def _clicks_in(self, span: range, count: int, ago: int, popularity: list[float]) -> list[Click]:
        rng, made = self._rng, list[Click]()
        for at, (link_id, plan), (country, language), agent, phone, (referrer, query) in zip(
            sorted(rng.choices(span, k=count)),
            rng.choices(self._targets, cum_weights=popularity, k=count),
            *(self._draw(table, count) for table in (audience.HOMES, audience.AGENTS, audience.PHONES)),
            self._draw(audience.ARRIVALS, count),
            strict=True,
        ):
            if made and rng.random() < _RETURNING:
                again = made[int(rng.random() * len(made))]
                made.append(
                    Click(at, again.link_id, again.workspace_id, again.visit, again.route, again.campaign)
                )
                continue
            if rng.random() < plan.scanned:
                agent, referrer, query = phone, "", QR
            elif ago in plan.spikes and rng.random() * plan.spikes[ago][0] > 1:
                referrer, query = plan.spikes[ago][1], ""
            networks = self._networks.get(country) or self._networks[""]
            address = f"{networks[int(rng.random() * len(networks))]}{rng.getrandbits(8)}"
            visit = Visit(address, agent, referrer, language, query)
            route = _route(link_id, plan, visit)
            made.append(Click(at, link_id, self._workspace_id, visit, route, self._campaigns[link_id]))
        return made

    def _draw(self, table: Mapping[T, float], count: int) -> list[T]:
        return self._rng.choices(list(table), list(table.values()), k=count)


def _route(link_id: int, plan: Plan, visit: Visit) -> str:
    if variants := plan.fields.get("variants"):
        return variant_for(variants, link_id, visit).name
    for rule in plan.fields.get("rules") or ():
        if describe(visit.user_agent).os in rule.systems:
            return rule.name
    return ""
