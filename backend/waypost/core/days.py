"""A workspace's own days and hours.

A day is a date, numbered from 1 January 1970. An hour is the wall clock's, 0 to 23; when clocks go back,
the second pass through an hour is that number plus 24.
"""

from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from waypost.core.instants import SECOND, from_micros, to_micros

HOUR = 3600 * SECOND
DAY = 24 * HOUR
# Every zone's offset is a multiple of this, so no local hour begins inside one.
QUARTER = HOUR // 4
_FIRST_DAY = date(1970, 1, 1)


def day_number(day: date) -> int:
    return (day - _FIRST_DAY).days


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(day)


def day_and_hour(zone: str, at: int) -> tuple[int, int]:
    return _day_and_hour(zone, at // QUARTER)


def local_time(zone: str, at: int) -> datetime:
    return from_micros(at).astimezone(ZoneInfo(zone))


def day_start(zone: str, day: int) -> int:
    return to_micros(datetime.combine(date_of(day), time(), ZoneInfo(zone)))


def hour_starts(zone: str, day: int) -> dict[int, int]:
    """When each of the day's hours begins, in order. There may be 23 or 25, and one may be half as long."""
    starts: dict[int, int] = {}
    for at in range(day_start(zone, day), day_start(zone, day + 1), QUARTER):
        starts.setdefault(day_and_hour(zone, at)[1], at)
    return starts


@lru_cache(4096)
def _day_and_hour(zone: str, quarter: int) -> tuple[int, int]:
    local = local_time(zone, quarter * QUARTER)
    return day_number(local.date()), local.hour + 24 * local.fold
