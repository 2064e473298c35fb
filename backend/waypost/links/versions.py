"""A link as one change left it, which is what the change log keeps of it."""

from typing import Any

import msgspec

from waypost.core.instants import from_micros
from waypost.core.records import DEFAULT_DOMAIN_ID, Card
from waypost.core.routing import Rule, Variant
from waypost.db.link_rows import Columns, new_link
from waypost.db.models.links import Link


class Version(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Each field is the column of that name. The password's hash is never among them."""

    slug: str
    destination: str
    domain_id: int = DEFAULT_DOMAIN_ID
    title: str | None = None
    notes: str | None = None
    tags: tuple[str, ...] = ()
    paused: bool = False
    archived: bool = False
    starts_at: int | None = None
    expires_at: int | None = None
    fallback_url: str | None = None
    max_clicks: int | None = None
    forward_query: bool = False
    forward_path: bool = False
    rules: tuple[Rule, ...] = ()
    variants: tuple[Variant, ...] = ()
    card: Card | None = None
    # From here on, the fields are on record, but going back to a version leaves them alone.
    password_set_at: int | None = None
    used_up: bool = False
    deleted_at: int | None = None
    banned_at: int | None = None
    broken_at: int | None = None


_COLUMNS = Columns(Version.__struct_fields__)
RESTORABLE = _COLUMNS.names[: _COLUMNS.names.index("password_set_at")]
_encode = msgspec.json.Encoder().encode


def snapshot_of(link: Link) -> str:
    return _encode(Version(*_COLUMNS.for_record(link))).decode()


def link_in(snapshot: dict[str, Any]) -> Link:
    """A link that has only a version's columns filled in."""
    values = msgspec.structs.asdict(msgspec.convert(snapshot, Version))
    instants = {name: from_micros(value) for name, value in values.items() if name.endswith("_at") and value}
    return new_link(**(values | instants))
