"""A link's short URL."""

from urllib.parse import quote, urlsplit

from waypost.core.errors import database_is_away
from waypost.core.records import DEFAULT_DOMAIN_ID
from waypost.db.models.links import Link
from waypost.links.domains import default_host
from waypost.services import Services


def short_url(services: Services, link: Link) -> str:
    return url_on(services, link.domain_id, link.slug)


def url_on(services: Services, domain_id: int, slug: str) -> str:
    host = "" if domain_id == DEFAULT_DOMAIN_ID else host_of(services, domain_id)
    return f"{base_of(services, host)}/{quote(slug)}"


def base_of(services: Services, host: str) -> str:
    """The default domain's host is empty. Another has the base URL's scheme and port, but not its path."""
    if not host:
        return services.settings.base_url
    base = urlsplit(services.settings.base_url)
    return f"{base.scheme}://{host}{f':{base.port}' if base.port else ''}"


def host_of(services: Services, domain_id: int) -> str:
    if domain_id == DEFAULT_DOMAIN_ID:
        return default_host(services)
    for domain in services.cache.log.domains.values():
        if domain.id == domain_id:
            return domain.host
    raise database_is_away()  # this process has not been able to read the domains since it was added
