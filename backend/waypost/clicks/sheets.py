"""A batch's clicks, sorted by workspace and day, on their way to becoming rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, repeat
from operator import attrgetter, mul, not_

from msgspec.structs import replace

from waypost.clicks import raw
from waypost.clicks.enrich import enrich, storable, utm_values
from waypost.clicks.places import Places
from waypost.clicks.values import Value
from waypost.clicks.visitors import Salt, hash_visitors
from waypost.core.days import DAY, QUARTER, day_and_hour
from waypost.core.dimensions import CODES, Dimension
from waypost.core.instants import now_micros
from waypost.core.sources import SOURCES
from waypost.core.visit import Click

_EARLIEST = 3 * 365 * DAY
_KNOWN_SOURCES = {(CODES[Dimension.REFERRER], source) for source in SOURCES}
_UTM_CODES = [CODES[each] for each in (Dimension.UTM_SOURCE, Dimension.UTM_MEDIUM, Dimension.UTM_CAMPAIGN)]


@dataclass
class Sheet:
    """The clicks of one workspace and day, oldest first."""

    workspace_id: int
    day: int
    clicks: list[Click] = field(default_factory=list)
    hours: list[int] = field(default_factory=list)
    columns: list[list[str]] = field(default_factory=list)

    def describe(self, places: Places, countries: Mapping[int, str]) -> list[list[str]]:
        """Fill the columns, and give each one's distinct values, the commonest first."""
        self.columns = enrich(self.clicks, places, countries)
        return [[text for text, _ in Counter(filter(None, column)).most_common()] for column in self.columns]

    def trusted_values(self) -> set[Value]:
        """Those that no visitor made up."""
        own = (map(storable, utm_values(each)) for each in set(map(attrgetter("campaign"), self.clicks)))
        return _KNOWN_SOURCES.union(*(zip(_UTM_CODES, values, strict=True) for values in own))

    def rows(self, keys: Sequence[Mapping[str, int]], salt: Salt, imported: bool) -> "Rows":
        count, reasons = len(self.clicks), self.columns[-1]
        hashes = list(map(mul, hash_visitors(self.clicks, salt), map(not_, reasons)))  # 0 for a bot
        firsts = dict(zip(reversed(hashes), reversed(range(count)), strict=True))
        firsts.pop(0, None)
        is_first = [0] * count
        for place in firsts.values():
            is_first[place] = 1
        rows = zip(
            *(
                repeat(self.workspace_id),
                repeat(self.day),
                map(attrgetter("link_id"), self.clicks),
                self.hours,
            ),
            *(
                map(int, map(bool, reasons)),
                map(attrgetter("at"), self.clicks),
                hashes,
                repeat(int(imported)),
            ),
            *(map(key_of.get, column) for key_of, column in zip(keys, self.columns, strict=True)),
            is_first,
            strict=False,
        )
        return Rows(salt, list(rows), firsts, sorted(firsts))


@dataclass(frozen=True)
class Rows:
    """A sheet's rows without their ids, as they are if none of its visitors came earlier in the day."""

    salt: Salt
    rows: list[tuple[int | None, ...]]
    # Where each visitor's first row is.
    firsts: dict[int, int]
    visitors: list[int]

    def as_returning(self, visitor: int) -> raw.Row:
        return (*self.rows[self.firsts[visitor]][: raw.IS_FIRST], 0)


def sort_into_sheets(clicks: Sequence[Click], zones: Mapping[int, str]) -> list[Sheet]:
    """Clicks that name no workspace, or no possible link, are left out."""
    now = now_micros()
    # One whose time is absurd was real all the same: it was the clock that was wrong.
    sound = [
        click if _EARLIEST < click.at < now + DAY else replace(click, at=now)
        for click in clicks
        if click.workspace_id in zones and 0 < click.link_id < 2**63
    ]
    sound.sort(key=attrgetter("at"))
    sound.sort(key=attrgetter("workspace_id"))
    sheets: dict[tuple[int, int], Sheet] = {}
    for (workspace_id, quarter), run in groupby(
        sound, lambda click: (click.workspace_id, click.at // QUARTER)
    ):
        day, hour = day_and_hour(zones[workspace_id], quarter * QUARTER)
        sheet = sheets.setdefault((workspace_id, day), Sheet(workspace_id, day))
        sheet.clicks += run
        sheet.hours += repeat(hour, len(sheet.clicks) - len(sheet.hours))
    return list(sheets.values())
