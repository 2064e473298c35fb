"""Sending the answers of one turn of the event loop together, after one write to the journal."""

import asyncio
from time import monotonic

from waypost.clicks.journal import Journal
from waypost.services import Services


class Outbox:
    def __init__(self, services: Services) -> None:
        self.journal = services.part(Journal)
        # When the first of the waiting answers was made.
        self.since = 0.0
        self._meters = services.meters
        self._loop = asyncio.get_running_loop()
        self.waiting: dict[asyncio.Transport, tuple[bytes, bool]] = {}

    def add(self, transport: asyncio.Transport, answer: bytes, close: bool) -> None:
        """A connection has one answer waiting at most: `flush` before adding another."""
        if not self.waiting:
            self.since = monotonic()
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
        self._meters.time_answers(int((monotonic() - self.since) * 1e6), len(waiting))
