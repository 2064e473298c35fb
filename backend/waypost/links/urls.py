"""A link's short URL."""

from urllib.parse import quote

from waypost.db.models.links import Link
from waypost.services import Services


def short_url(services: Services, link: Link) -> str:
    return f"{services.settings.base_url}/{quote(link.slug)}"
