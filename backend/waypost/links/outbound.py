"""The one way that Waypost calls a URL which a user gave it."""

import asyncio
import socket
import time
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from ada_url import URL, join_url
from cachebox import LRUCache

from waypost.core.hosts import Address, is_link_local, is_public_address
from waypost.services import Services

if TYPE_CHECKING:
    import aiohttp

SECONDS = 10.0
MAX_BYTES = 512 * 1024
MAX_REDIRECTS = 5
# To one host, from one process.
REQUESTS_A_SECOND = 10
_BURST = 10
_LONGEST_WAIT = 5.0
_USER_AGENT = "Mozilla/5.0 (compatible; Waypost)"


class Failure(Enum):
    FORBIDDEN = "forbidden"
    UNREACHABLE = "unreachable"
    # It took the connection, and then gave no whole answer in time.
    NO_ANSWER = "no answer"
    TOO_MANY_REDIRECTS = "too many redirects"
    # Nothing was sent, since this host has been called too often.
    THROTTLED = "throttled"


class FetchError(Exception):
    """Its message is fit to show to the person who gave the URL."""

    def __init__(self, failure: Failure, message: str) -> None:
        super().__init__(message)
        self.failure = failure


@dataclass(frozen=True)
class Answer:
    # After any redirects.
    url: str
    status: int
    headers: Mapping[str, str]
    # Cut off at the limit.
    body: bytes


class _ForbiddenAddress(OSError):
    pass


class Outbound:
    """Get it by `services.part(Outbound)`. It keeps no cookies, and uses no proxy."""

    def __init__(self, services: Services) -> None:
        import aiohttp  # here, since most processes never call out, and it is slow to load

        self._allow_private = services.settings.allow_private_destinations
        self._next_turn: LRUCache[str, float] = LRUCache(10_000)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(socket_factory=self._guarded_socket, limit=100),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": _USER_AGENT},
        )
        services.cleanup.push_async_callback(self._session.close)

    def may_reach(self, address: Address) -> bool:
        # Link-local addresses, where clouds keep their credentials, stay closed even if private ones open.
        return is_public_address(address) or (self._allow_private and not is_link_local(address))

    async def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
        max_bytes: int = MAX_BYTES,
        seconds: float = SECONDS,
    ) -> Answer:
        """Any status is an answer; all else is a FetchError. Only a GET follows redirects."""
        try:
            async with asyncio.timeout(None) as deadline:
                for _ in range(MAX_REDIRECTS + 1):
                    target = _parse(url)
                    await self._wait_for_turn(target.hostname)
                    if deadline.when() is None:
                        deadline.reschedule(asyncio.get_running_loop().time() + seconds)
                    answer = await self._send(method, target, headers, body, max_bytes, seconds)
                    location = answer.headers.get("Location")
                    if not (method == "GET" and answer.status in (301, 302, 303, 307, 308) and location):
                        return answer
                    url = _next_url(answer.url, location)
        except TimeoutError:
            raise FetchError(Failure.NO_ANSWER, f"No answer came within {seconds:g} seconds.") from None
        raise FetchError(Failure.TOO_MANY_REDIRECTS, f"It redirects more than {MAX_REDIRECTS} times.")

    async def _send(
        self,
        method: str,
        url: URL,
        headers: Mapping[str, str] | None,
        body: bytes | None,
        max_bytes: int,
        seconds: float,
    ) -> Answer:
        import aiohttp
        import yarl

        try:
            async with self._session.request(
                method,
                yarl.URL(url.href, encoded=True),
                headers=headers,
                data=body,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(sock_connect=seconds / 2),
            ) as response:
                return Answer(url.href, response.status, response.headers, await _read(response, max_bytes))
        except (aiohttp.ClientError, ValueError) as error:
            raise _explain(error, url.hostname) from None

    def _guarded_socket(self, found: tuple[Any, ...]) -> socket.socket:
        """Sees the very address that is about to be dialled, whatever name or redirect led to it."""
        family, kind, protocol, _, address = found
        try:
            allowed = self.may_reach(ip_address(address[0]))
        except ValueError:
            allowed = False
        if not allowed:
            raise _ForbiddenAddress
        return socket.socket(family, kind, protocol)

    async def _wait_for_turn(self, host: str) -> None:
        now = time.monotonic()
        turn = max(self._next_turn.get(host) or 0, now - _BURST / REQUESTS_A_SECOND)
        if turn - now > _LONGEST_WAIT:
            raise FetchError(Failure.THROTTLED, f"Too many requests are waiting for {host}.")
        self._next_turn[host] = turn + 1 / REQUESTS_A_SECOND
        await asyncio.sleep(turn - now)


def _parse(text: str) -> URL:
    try:
        url = URL(text)
    except ValueError:
        raise FetchError(Failure.UNREACHABLE, "It is not a valid URL.") from None
    if url.protocol not in ("http:", "https:") or url.username or url.password:
        raise FetchError(Failure.FORBIDDEN, "Only http and https URLs without a user name are fetched.")
    return url


def _next_url(url: str, location: str) -> str:
    try:
        return join_url(url, location)
    except ValueError:
        raise FetchError(Failure.UNREACHABLE, "It redirects to something that is not a URL.") from None


async def _read(response: "aiohttp.ClientResponse", max_bytes: int) -> bytes:
    body = bytearray()
    while len(body) < max_bytes and (chunk := await response.content.read(max_bytes - len(body))):
        body += chunk
    return bytes(body)


def _explain(error: Exception, host: str) -> FetchError:
    import aiohttp

    if isinstance(error, aiohttp.ClientConnectorError) and isinstance(error.os_error, _ForbiddenAddress):
        return FetchError(Failure.FORBIDDEN, f"{host} is not at a public address.")
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return FetchError(Failure.UNREACHABLE, f"The name {host} could not be found.")
    if isinstance(error, aiohttp.ClientSSLError):
        return FetchError(Failure.UNREACHABLE, f"{host} has no valid certificate, or its TLS failed.")
    if isinstance(error, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        return FetchError(Failure.UNREACHABLE, f"{host} does not accept connections.")
    return FetchError(Failure.NO_ANSWER, f"{host} broke off, or gave an answer that could not be read.")
