"""The immutable records that redirects are answered from."""

from enum import Enum

from msgspec import Struct

DEFAULT_DOMAIN_ID = 1
# A change with this key makes every process read the domains again.
DOMAINS_KEY = "domains"


class LinkStatus(Enum):
    ACTIVE = "ACTIVE"
    PAUSED = "PAUSED"
    SCHEDULED = "SCHEDULED"
    EXPIRED = "EXPIRED"
    DELETED = "DELETED"


_ACTIVE = LinkStatus.ACTIVE  # reading an enum's member costs as much as the rest of a plain decision


class LinkRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that a decision needs. Each field is the column of that name in the links table."""

    id: int
    workspace_id: int
    destination: str
    paused: bool = False
    starts_at: int | None = None
    expires_at: int | None = None
    deleted_at: int | None = None

    def status(self, now: int) -> LinkStatus:
        if self.deleted_at is not None:
            return LinkStatus.DELETED
        if self.paused:
            return LinkStatus.PAUSED
        if self.expires_at is not None and now >= self.expires_at:
            return LinkStatus.EXPIRED
        if self.starts_at is not None and now < self.starts_at:
            return LinkStatus.SCHEDULED
        return _ACTIVE

    def is_plain(self) -> bool:
        """It sends everyone to its destination, at any time."""
        return self == LinkRecord(self.id, self.workspace_id, self.destination)

    def text_size(self) -> int:
        """Roughly the bytes of whatever varies in length, for bounding the memory cache."""
        return len(self.destination)


class DomainRecord(Struct, frozen=True, gc=False):
    """Each field is the column of that name in the domains table."""

    id: int
    host: str


class Spelling(Struct, frozen=True, gc=False):
    """One alias of a link. A generated code is case-sensitive; a custom alias is not."""

    slug: str
    custom: bool
    link: LinkRecord


class Entry(Struct, frozen=True, gc=False):
    """Every alias that shares a key, oldest first, as they stood after change number `as_of`.

    An entry with no spellings is a miss.
    """

    as_of: int
    spellings: tuple[Spelling, ...] = ()


class Invalidation(Struct, frozen=True, array_like=True, gc=False):
    """Change number `change_id` outdated what was known of `key`."""

    change_id: int
    key: str
    # The key had no alias before, so only a cached miss can be out of date.
    was_free: bool = False
