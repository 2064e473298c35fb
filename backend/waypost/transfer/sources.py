"""The products whose exports are recognised: the columns that give each away, and what they mean."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from waypost.transfer.meanings import COMMON_NAMES, EITHER_END, Meaning, plain_name


@dataclass(frozen=True)
class Source:
    name: str
    marks: Collection[str]
    # Where it departs from the common names. None leaves a column out.
    names: Mapping[str, Meaning | None] = field(default_factory=dict)


SOURCES = (
    Source("Waypost", {"waypostsettings"}, {"shorturl": None, "status": None}),
    Source("Bitly", {"longurl", "custombitlinks"}),
    Source("Bitly", {"link", "destinationurl", "engagements"}),
    Source("Bitly", {"bitlink"}),
    Source("Shlink", {"longurl", "shortcode"}, {"visitssummary": Meaning.CLICKS}),
    Source("Dub", {"shortlink", "destinationurl", "createdat"}),
    Source("YOURLS", {"keyword", "url"}),
    Source("YOURLS", {"shorturl", "url", "timestamp", "ip"}),
    Source("YOURLS", {"source", "target", "hits"}, {"source": Meaning.SLUG}),
    Source(
        "Kutt", {"address", "target", "visitcount"}, {"address": Meaning.SLUG, "description": Meaning.TITLE}
    ),
    Source("Rebrandly", {"slashtag", "destination"}),
    Source("Short.io", {"originalurl", "path", "idstring"}),
    # Its passwords are in a form that only Sink can check, and its description is for social cards.
    Source(
        "Sink",
        {"id", "url", "slug", "createdat", "updatedat"},
        {"password": Meaning.PROTECTED, "description": None},
    ),
)
_UNKNOWN = Source("", ())


def recognise(columns: Sequence[str]) -> tuple[str, dict[Meaning, int]]:
    """The product's name, if it is one, and the column that holds each meaning."""
    positions = {plain_name(column): index for index, column in reversed(list(enumerate(columns)))}
    source = next((source for source in SOURCES if positions.keys() >= set(source.marks)), _UNKNOWN)
    found: dict[Meaning, int] = {}
    for name, meaning in (COMMON_NAMES | dict(source.names)).items():
        if meaning and name in positions:
            found.setdefault(meaning, positions[name])
    # "Source" is as often a campaign's, so it is a last resort.
    for name in (*EITHER_END, *(["source"] if "target" in positions else [])):
        if name in positions and name not in source.names:
            if Meaning.DESTINATION not in found:
                found[Meaning.DESTINATION] = positions[name]
            elif name != "source" or Meaning.SLUG not in found:
                found.setdefault(Meaning.SHORT_URL, positions[name])
    return source.name, found
