"""Where a visitor goes: a pure function of the link, the visit and the time."""

from msgspec import Struct

from waypost.core.records import LinkRecord, LinkStatus
from waypost.core.visit import Visit


class Go(Struct, frozen=True, gc=False):
    url: str


class Stop(Struct, frozen=True, gc=False):
    status: LinkStatus


Decision = Go | Stop

_ACTIVE = LinkStatus.ACTIVE


def decide(link: LinkRecord, visit: Visit, now: int) -> Decision:
    status = link.status(now)
    if status is not _ACTIVE:
        return Stop(status)
    return Go(link.destination)
