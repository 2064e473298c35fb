"""The links of Fernway, a made-up maker of outdoor gear."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from random import Random

from waypost.core.routing import Rule, Variant
from waypost.links.fields import LinkFields

_SHOP = "https://shop.example.com"
_GEAR = ("tent", "rain jacket", "daypack", "sleeping bag", "trail shoe", "stove", "head torch", "fleece")
_RANGES = ("Alder", "Bracken", "Cairn", "Dune", "Ember", "Fjord", "Gorse", "Heath", "Juniper", "Larch")
_TOPICS = ("How to choose a {}", "Caring for your {}", "Field test: the new {}", "Mending a {} at home")


@dataclass(frozen=True)
class Plan:
    """A link, and how it is clicked."""

    fields: LinkFields
    # Whether it is clicked, by the number of days before today.
    open_on: range = range(100_000)
    # The share of its clicks that are scans.
    scanned: float = 0.02
    # By days before today: how many times its usual clicks it got, and from where.
    spikes: dict[int, tuple[float, str]] = field(default_factory=dict)


def plans(rng: Random, now: datetime) -> Iterator[Plan]:
    """Without end, the most popular first."""
    yield from _featured(now)
    for number in count(1):
        gear, name = rng.choice(_GEAR), rng.choice(_RANGES)
        if number % 3:
            title, path, tags = f"{name} {gear} {number}", f"{_SHOP}/products", ["product"]
        else:
            title = rng.choice(_TOPICS).format(f"{name} {gear}")
            path, tags = "https://journal.example.org/stories", ["journal"]
        tags += rng.choice([[], [], [], ["social"], ["newsletter"], ["partners"]])
        page = "-".join(title.lower().replace(":", "").split())
        yield Plan({"destination": f"{path}/{page}", "title": title, "tags": tags})


def _featured(now: datetime) -> list[Plan]:
    def link(slug: str, title: str, destination: str, *tags: str) -> LinkFields:
        return {"slug": slug, "title": title, "destination": destination, "tags": tags}

    def utm(source: str, medium: str, campaign: str) -> str:
        return f"?utm_source={source}&utm_medium={medium}&utm_campaign={campaign}"

    variants = [
        Variant("Photo hero", f"{_SHOP}/sale/photo", 50),
        Variant("Video hero", f"{_SHOP}/sale/video", 30),
        Variant("Plain list", f"{_SHOP}/sale/list", 20),
    ]
    stores = [
        Rule("iPhone and iPad", "https://apps.example.com/ios/fernway", systems=("iOS",)),
        Rule("Android", "https://apps.example.com/android/fernway", systems=("Android",)),
    ]
    hacker_news, reddit = "https://news.ycombinator.com/", "https://www.reddit.com/"
    return [
        Plan({**link("sale", "Season sale", f"{_SHOP}/sale", "campaign", "social"), "variants": variants}),
        Plan(
            {**link("app", "Get the app", "https://www.example.com/app", "product"), "rules": stores},
            scanned=0.3,
        ),
        Plan(
            link("repair", "Why we repair for free", "https://journal.example.org/repair", "journal"),
            spikes={11: (22, hacker_news), 10: (8, hacker_news), 9: (2.5, hacker_news)},
        ),
        Plan(
            link(
                "news",
                "This week's newsletter",
                f"{_SHOP}/new{utm('newsletter', 'email', 'weekly')}",
                "newsletter",
            )
        ),
        Plan(link("bio", "Instagram bio", f"{_SHOP}/{utm('instagram', 'social', 'profile')}", "social")),
        Plan(
            link("care", "Care label", "https://help.example.com/washing", "print", "support"), scanned=0.93
        ),
        Plan(
            link(
                "cairn",
                "Launch: the Cairn 2 tent",
                f"{_SHOP}/cairn{utm('launch', 'social', 'cairn-2')}",
                "campaign",
            ),
            open_on=range(24),
            spikes={23: (18, reddit), 22: (9, reddit), 21: (3, reddit)},
        ),
        Plan(link("sizes", "Size guide", "https://help.example.com/sizes", "support")),
        Plan(
            link(
                "trailhead",
                "Trailhead posters",
                f"{_SHOP}/maps{utm('poster', 'print', 'trailheads')}",
                "print",
            ),
            scanned=0.88,
        ),
        Plan(
            link(
                "podcast", "Podcast offer", f"{_SHOP}/offer{utm('podcast', 'audio', 'long-way')}", "partners"
            )
        ),
        Plan(link("jobs", "Work with us", "https://www.example.com/careers", "hiring")),
        Plan(
            {
                **link("clearance", "Warehouse clearance", f"{_SHOP}/clearance", "campaign"),
                "expires_at": now - timedelta(days=16),
            },
            open_on=range(18, 45),
        ),
        Plan(link("help/returns", "Returns and exchanges", "https://help.example.com/returns", "support")),
        Plan(
            {
                **link("survey", "Customer survey", "https://forms.example.net/fernway", "newsletter"),
                "paused": True,
            },
            open_on=range(6, 100_000),
        ),
        Plan(
            {
                **link("press", "Press kit", "https://files.example.com/press.zip", "partners"),
                "password": "fernway",
            }
        ),
        Plan(
            {
                **link("preview", "Next season's preview", f"{_SHOP}/preview", "campaign"),
                "starts_at": now + timedelta(9),
            },
            open_on=range(0),
        ),
    ]
