"""Bounded load on a loopback server, with exact counts, for fault tests."""

import http.client
import ipaddress
import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

from tests.support.processes import wait_until

# What Chrome on Windows sends when someone follows a link from another site.
BROWSER_HEADERS = {
    "Connection": "keep-alive",
    "sec-ch-ua": '"Google Chrome";v="141", "Not?A_Brand";v="8", "Chromium";v="141"',
    "sec-ch-ua-mobile": "?0",
    "sec-ch-ua-platform": '"Windows"',
    "Upgrade-Insecure-Requests": "1",
    "User-Agent": (
        "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
        "Chrome/141.0.0.0 Safari/537.36"
    ),
    "Accept": (
        "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,*/*;q=0.8,"
        "application/signed-exchange;v=b3;q=0.7"
    ),
    "Sec-Fetch-Site": "cross-site",
    "Sec-Fetch-Mode": "navigate",
    "Sec-Fetch-User": "?1",
    "Sec-Fetch-Dest": "document",
    "Referer": "https://news.example.com/",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-US,en;q=0.9",
}


def loopback_address(url):
    parts = urlsplit(url)
    if not ipaddress.ip_address(parts.hostname).is_loopback:
        raise ValueError(f"Load goes only to loopback addresses, not to {url}.")
    return parts.hostname, parts.port


class Load:
    """Requests `paths` in turn, in the background, until its block ends or `seconds` or `requests` run out.

    No request is retried. Once it has stopped, `sent == answers.total() + unanswered`.
    """

    def __init__(self, url, paths, connections=8, seconds=60, requests=1_000_000, headers=None, timeout=10):
        self.sent = 0
        self.answers = Counter()  # By status.
        self.unanswered = 0  # Sent, and then the connection broke or timed out.
        self.refused = 0  # Connections that could not be opened, so nothing was sent.
        self.slowest = 0.0  # Seconds that the slowest answer took.
        self._address = loopback_address(url)
        self._paths = itertools.cycle(paths)
        self._headers = BROWSER_HEADERS | (headers or {})
        self._connections, self._timeout = connections, timeout
        self._seconds, self._requests = seconds, requests
        self._lock = threading.Lock()
        self._stopping = threading.Event()

    def __enter__(self):
        deadline = time.monotonic() + self._seconds
        self._pool = ThreadPoolExecutor(self._connections)
        self._visitors = [self._pool.submit(self._visit, deadline) for _ in range(self._connections)]
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self):
        """Sends no more, and waits for the answers that are due."""
        self._stopping.set()
        self.wait()

    def wait(self):
        """Waits until it ends by itself."""
        self._pool.shutdown()
        for visitor in self._visitors:
            visitor.result()

    def wait_for(self, count, status=302, timeout=30):
        """Waits for `count` more answers with this status."""
        goal = self.answers[status] + count
        wait_until(lambda: self.answers[status] >= goal, f"{count} more answers of {status}", timeout)

    def _visit(self, deadline):
        with closing(http.client.HTTPConnection(*self._address, timeout=self._timeout)) as connection:
            while not self._stopping.is_set() and time.monotonic() < deadline:
                if not self._connect(connection):
                    continue
                with self._lock:
                    if self.sent == self._requests:
                        return
                    self.sent += 1
                    path = next(self._paths)
                self._request(connection, path)

    def _connect(self, connection):
        try:
            if connection.sock is None:
                connection.connect()
        except OSError:
            connection.close()
            with self._lock:
                self.refused += 1
            self._stopping.wait(0.05)
        return connection.sock is not None

    def _request(self, connection, path):
        started = time.monotonic()
        try:
            connection.request("GET", path, headers=self._headers)
            with connection.getresponse() as response:
                response.read()
        except (OSError, http.client.HTTPException):
            connection.close()
            with self._lock:
                self.unanswered += 1
        else:
            with self._lock:
                self.answers[response.status] += 1
                self.slowest = max(self.slowest, time.monotonic() - started)
