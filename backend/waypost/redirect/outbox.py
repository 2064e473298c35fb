"""Sending the answers of one turn of the event loop together, after one write to the journal."""

import asyncio

from waypost.clicks.journal import Journal
from waypost.services import Services


class Outbox:
    def __init__(self, services: Services) -> None:
        self.journal = services.part(Journal)
        self._loop = asyncio.get_running_loop()
        self.waiting: dict[asyncio.Transport, tuple[bytes, bool]] = {}

    def add(self, transport: asyncio.Transport, answer: bytes, *, close: bool) -> None:
        """A connection has one answer waiting at most: `flush` before adding another."""
        if not self.waiting:
            self._loop.call_soon(self.flush)
        self.waiting[transport] = (answer, close)

    def flush(self) -> None:
        waiting, self.waiting = self.waiting, {}
        self.journal.flush()
        for transport, (answer, close) in waiting.items():
            if not transport.is_closing():
                transport.write(answer)
                if close:
                    transport.close()
