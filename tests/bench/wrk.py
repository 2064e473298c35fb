"""Runs `wrk -t1` on the load core, and refuses a run with a wrong or missing answer."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.bench.harness import InvalidRun
from tests.support.load import BROWSER_HEADERS, loopback_address
from tests.support.programs import require

SCRIPT = Path(__file__).with_name("wrk.lua")
TIMEOUT = 10


@dataclass(frozen=True)
class Result:
    answered: int
    started: float  # On the clock of time.monotonic().
    seconds: float
    p50_ms: float
    p99_ms: float

    @property
    def rate(self):
        return self.answered / self.seconds


def run(
    bench,
    url,
    paths,
    *,
    status=302,
    containing="",
    body=None,
    headers=None,
    connections=50,
    seconds=0,
    rate=None,
):
    """Requests `paths` in turn. With a `body`, it posts that as JSON; without, it is a browser.

    `{n}` becomes a different text in each request, `{sent}` in a header a rising number, and `{address}` a
    random address. `rate` paces it, in requests a second.

    Each answer must have `status`, and `containing` in its body. Looking at answers slows wrk, so for a
    server as quick as wrk itself, pass `status=None` and check that server's log.
    """
    loopback_address(url)
    seconds = seconds or bench.seconds
    headers = (BROWSER_HEADERS if body is None else {"Content-Type": "application/json"}) | (headers or {})
    limit = seconds + (TIMEOUT if status else 1)
    with tempfile.NamedTemporaryFile("w") as listing:
        listing.writelines(f"{path}\n" for path in paths)
        listing.flush()
        command = [
            *("taskset", "--cpu-list", bench.load_cpu, require("wrk")),
            *("-t1", f"-c{connections}", f"-d{limit}", f"--timeout={TIMEOUT}", f"--script={SCRIPT}"),
            *(f"--header={name}: {value}" for name, value in headers.items()),
            *(url, "--", listing.name, seconds, status, containing, "" if body is None else json.dumps(body)),
            rate,
        ]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace")
    _, found, line = done.stdout.partition("\nresult ")
    if not found:
        raise InvalidRun(f"wrk failed: {done.stdout}{done.stderr}")
    *figures, example = line.split(" ", 8)
    sent, answered, wrong, broken, started, finished, p50, p99 = map(json.loads, figures)
    if wrong:
        raise InvalidRun(f"{wrong:,} of {answered:,} answers from {url} were wrong. {example}")
    if broken or answered != sent or not answered:
        raise InvalidRun(f"{url} answered {answered:,} of {sent:,} requests, with {broken:,} socket errors.")
    return Result(answered, started, finished - started, p50 / 1000, p99 / 1000)
