"""From a request's host and path to its link."""

from urllib.parse import unquote

from waypost.cache.limits import Limit, Windows
from waypost.core.errors import database_is_away
from waypost.core.proxies import network_of
from waypost.core.records import DomainRecord, Entry
from waypost.core.resolve import Match, Unloaded, resolve
from waypost.meters import MEMORY_HITS
from waypost.redirect.request import LinkRequest
from waypost.services import Services

# Past this, an address's look-ups wait in the slow lane. Links that are cached never do.
UNKNOWN_LINKS = Limit("unknown links", 100)


class Finder:
    def __init__(self, services: Services) -> None:
        self._cache = services.cache
        self._meters = services.meters
        self._reserved_words = services.reserved_words
        self._base_path = services.settings.base_path.encode()
        self._unknown_links = Windows(UNKNOWN_LINKS) if services.settings.rate_limits else None

    def locate(self, host: bytes, raw_path: bytes) -> tuple[DomainRecord, bytes]:
        """The domain that was asked for, and the path within it. An unknown host gets the default."""
        log = self._cache.log
        if log.domains:
            name = host.partition(b":")[0].rstrip(b".").lower().decode("latin-1")
            if domain := log.domains.get(name):
                return domain, raw_path
        # A proxy may have taken the base path off already.
        if self._base_path and (raw_path + b"/").startswith(self._base_path + b"/"):
            raw_path = raw_path[len(self._base_path) :] or b"/"
        return log.default_domain, raw_path

    def link_path(self, raw_path: bytes) -> str | None:
        """The decoded path, or None if it belongs to one of our own routes."""
        path = raw_path[1:].decode(errors="replace")
        if "%" in path:
            path = unquote(path)
        return None if not path or path.partition("/")[0] in self._reserved_words else path

    def find_at_hand(self, request: LinkRequest) -> Match | Unloaded | None:
        found = resolve(request.domain.id, request.path, self._cache.peek)
        if type(found) is not Unloaded:
            self._meters.mine[MEMORY_HITS] += 1
        return found

    async def find(self, request: LinkRequest) -> Match | None:
        found = self.find_at_hand(request)
        if not isinstance(found, Unloaded):
            return found
        network = network_of(request.visit.address)
        slowly = bool(self._unknown_links and self._unknown_links.wait(network))
        loaded: dict[str, Entry] = {}
        while isinstance(found, Unloaded):
            entry = await self._cache.load(found.key, slowly=slowly)
            if entry is None:
                raise database_is_away()
            loaded[found.key] = entry
            found = resolve(
                request.domain.id, request.path, lambda key: self._cache.peek(key) or loaded.get(key)
            )
        if found is None and self._unknown_links:
            self._unknown_links.add(network)
        return found
