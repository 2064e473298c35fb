"""What an owner can say about a link, and the checks on each part."""

from datetime import datetime
from typing import TypedDict

from waypost.core.destination import DestinationPolicy, clean_destination
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.slugs import clean_alias
from waypost.core.text import clean_line
from waypost.db.models.links import Link
from waypost.services import Services

MAX_TITLE_LENGTH = 500


class LinkFields(TypedDict, total=False):
    """In an update, an absent key keeps its value and None clears it. Each is a column of Link."""

    destination: str | None
    slug: str | None
    title: str | None
    paused: bool | None
    starts_at: datetime | None
    expires_at: datetime | None


def destination_policy(services: Services) -> DestinationPolicy:
    settings = services.settings
    own_hosts = services.cache.log.domains
    return DestinationPolicy(
        settings.base_url, own_hosts, settings.extra_schemes, settings.allow_private_destinations
    )


def clean_fields(services: Services, given: LinkFields, policy: DestinationPolicy) -> LinkFields:
    fields = given.copy()
    if "destination" in given:
        fields["destination"] = clean_destination(given["destination"] or "", policy)
    if (slug := fields.pop("slug", None)) and slug.strip():
        fields["slug"] = clean_alias(slug, services.reserved_words)
    if "title" in given:
        fields["title"] = clean_line(given["title"] or "", "title", MAX_TITLE_LENGTH) or None
    if "paused" in given:
        fields["paused"] = bool(given["paused"])
    _check_instant(given.get("starts_at"), "startsAt")
    _check_instant(given.get("expires_at"), "expiresAt")
    return fields


def check_together(link: Link) -> None:
    """The rules that span fields, checked on the link as it would be saved."""
    if link.starts_at and link.expires_at and link.expires_at <= link.starts_at:
        raise Refusal(ErrorCode.INVALID, "The link would expire before it starts.", "expiresAt")


def _check_instant(moment: datetime | None, field: str) -> None:
    if moment is None:
        return
    if moment.tzinfo is None:
        raise Refusal(ErrorCode.INVALID, "Give the time with its zone, as in 2030-01-31T09:00:00Z.", field)
    if not 1971 <= moment.year <= 9000:
        raise Refusal(ErrorCode.INVALID, "The year must be between 1971 and 9000.", field)
