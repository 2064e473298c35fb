"""Remembering that a server is away, so that requests do not each wait to find out."""

import logging

from waypost.meters import Meters

logger = logging.getLogger(__name__)


class Breaker:
    """Any failure opens it. A background probe closes it, so no request is spent on trying."""

    def __init__(self, name: str, meters: Meters, meter: int) -> None:
        self.name = name
        self.is_open = False
        self._meters = meters
        self._meter = meter
        meters.mine[meter] = 0

    def open(self, error: BaseException) -> None:
        if not self.is_open:
            logger.warning("%s is not answering (%s: %s)", self.name, type(error).__name__, error)
        self.is_open = True
        self._meters.mine[self._meter] = 1

    def close(self) -> None:
        if self.is_open:
            logger.info("%s is answering again", self.name)
        self.is_open = False
        self._meters.mine[self._meter] = 0
