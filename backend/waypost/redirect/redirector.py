"""Answering a request for a short link: find, decide, journal, reply."""

from time import time_ns

from waypost.clicks.journal import Journal
from waypost.core.decide import Stop, decide
from waypost.core.errors import Refusal
from waypost.core.proxies import TrustedProxies
from waypost.core.resolve import Match, Unloaded
from waypost.core.visit import Click
from waypost.redirect.finder import Finder
from waypost.redirect.replies import NOT_FOUND, STOPPED, UNAVAILABLE, Reply, notice
from waypost.redirect.request import LinkRequest, RawHeaders, read_visit
from waypost.services import Services


class Redirector:
    def __init__(self, services: Services) -> None:
        self.finder = Finder(services)
        self.proxies = TrustedProxies(services.settings.trusted_proxies)
        self._journal = services.part(Journal)
        self._meters = services.meters

    def read(
        self,
        head: bool,
        raw_path: bytes,
        query: bytes,
        peer: str,
        raw: RawHeaders,
        headers: dict[bytes, bytes],
    ) -> LinkRequest | None:
        """None if the request is for one of our own routes."""
        domain, raw_path = self.finder.locate(headers.get(b"host", b""), raw_path)
        path = self.finder.link_path(raw_path)
        if path is None:
            return None
        return LinkRequest(domain, path, read_visit(head, query, peer, raw, headers, self.proxies), headers)

    def answer_at_once(self, request: LinkRequest) -> Reply | None:
        """The answer, if it needs nothing but this process's memory."""
        now = time_ns() // 1000
        found = self.finder.find_at_hand(request)
        if isinstance(found, Unloaded):
            return None
        reply = self._reply(request, found, now)
        self._meters.time_answer(time_ns() // 1000 - now)
        return reply

    async def answer(self, request: LinkRequest) -> Reply:
        started = time_ns() // 1000
        try:
            reply = self._reply(request, await self.finder.find(request), time_ns() // 1000)
        except Refusal:
            reply = notice(UNAVAILABLE, request.wants_page)
        self._meters.time_answer(time_ns() // 1000 - started)
        return reply

    def _reply(self, request: LinkRequest, found: Match | None, now: int) -> Reply:
        if found is None:
            return notice(NOT_FOUND, request.wants_page)
        link = found.link
        decision = decide(link, request.visit, now)
        if isinstance(decision, Stop):
            return notice(STOPPED[decision.status], request.wants_page)
        self._journal.append(Click(now, link.id, link.workspace_id, request.visit))
        return Reply(302, decision.url.encode())
