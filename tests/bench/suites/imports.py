"""An import of a CSV file, by command and through the API, while redirects go on at a fixed rate.

Each row has an alias, a URL, a title, two tags, a time and a click total. The import shares the server core
with Waypost and, on PostgreSQL, with the database. BENCH_ROWS sets the size (1,000,000), BENCH_DATABASES
the databases (sqlite,postgres), and BENCH_WAYS the ways in (command,api).
"""

import csv
import os
import random
import string
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from tests.bench import peers, wrk
from tests.bench.harness import InvalidRun
from tests.bench.suites import creates
from tests.support.node import EMAIL
from tests.support.processes import wait_until
from tests.support.services import Postgres

REDIRECTS_A_SECOND = 500
LINKS = peers.destinations(100)


def run(bench):
    rows = int(os.environ.get("BENCH_ROWS", 1_000_000))
    with peers.baseline(bench) as peer:
        baseline = creates.measure(bench, peer, **creates.SHORTEN).rate
    results = []
    with tempfile.TemporaryDirectory(prefix="waypost-bench-") as folder:
        file = Path(folder, "links.csv")
        write_file(file, rows)
        for database in os.environ.get("BENCH_DATABASES", "sqlite,postgres").split(","):
            for way in os.environ.get("BENCH_WAYS", "command,api").split(","):
                name = f"{database}, {way}"
                seconds, megabytes, *redirects = measure(bench, database, WAYS[way], file, rows)
                results.append([name, rows / seconds, seconds, megabytes, *redirects])
                bench.target(f"{name}: against the baseline's creates", rows / seconds / baseline, at_least=5)
                bench.target(f"{name}: peak memory", megabytes, at_most=300, unit=" MB")
    bench.table(
        [f"{rows:,} rows", "Rows/s", "Seconds", "Peak MB", "Quiet p99 ms", "Worst p99 ms", "Clicks"],
        [*results, ["Baseline, single creates", baseline, *[None] * 5]],
    )


def write_file(path, rows):
    """Aliases and times are in no order, as in a real export sorted by something else."""
    chance, start = random.Random(8), datetime(2020, 1, 1, tzinfo=UTC)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 9))) for _ in range(5000)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["createdAt", "shortCode", "longUrl", "title", "tags", "visits"])
        for number in range(rows):
            title = chance.choices(words, k=4)
            writer.writerow(
                [
                    (start + timedelta(seconds=chance.randrange(10**8))).isoformat(),
                    f"{''.join(chance.choices(string.ascii_letters, k=3))}{number:x}",
                    f"https://www.example.com/articles/{number}/{'-'.join(title)}?utm_source=news",
                    " ".join(title).capitalize(),
                    "|".join(chance.sample(words[:200], 2)),
                    int(chance.paretovariate(1)) - 1,
                ]
            )


def measure(bench, database, way, file, rows):
    with ExitStack() as stack:
        env = {}
        if database == "postgres":
            env["WAYPOST_DATABASE_URL"] = stack.enter_context(
                Postgres(durable=True, cpu=bench.server_cpu)
            ).url
        peer = stack.enter_context(peers.waypost(bench, LINKS, env))

        def redirects():
            return wrk.run(bench, peer.url, peer.paths, connections=10, seconds=2, rate=REDIRECTS_A_SECOND)

        def timed():
            started = time.monotonic()
            added, peak = way(bench, peer, file)
            return time.monotonic() - started, added, peak

        loads = [redirects(), redirects()]  # the first warms the cache
        with ThreadPoolExecutor(1) as thread:
            importing = thread.submit(timed)
            while not importing.done():
                loads.append(redirects())
        seconds, added, peak = importing.result()
        if added != rows:
            raise InvalidRun(f"The import added {added:,} of {rows:,} rows.")
        answered = sum(load.answered for load in loads)
        wait_until(lambda: recorded(peer) == answered, f"{answered:,} clicks to be recorded", timeout=60)
    return seconds, peak / 10**6, loads[1].p99_ms, max(load.p99_ms for load in loads[2:]), answered


def recorded(peer):
    query = '{ analytics(input: {from: "2020-01-01", to: "2100-01-01"}) { clicks } }'
    return peer.graphql(query, key=peer.key)["analytics"]["clicks"]


def by_command(bench, peer, file):
    command = [
        "taskset",
        "--cpu-list",
        str(bench.server_cpu),
        sys.executable,
        "-m",
        "waypost",
        "import",
        file,
    ]
    with subprocess.Popen(
        [*command, "--user", EMAIL], stdout=subprocess.PIPE, text=True, **peer.options()
    ) as process:
        peak = 0
        while process.poll() is None:
            peak = max(peak, peak_memory(process.pid))
            time.sleep(0.1)
        output = process.stdout.read()
    if process.returncode:
        raise InvalidRun(f"The import failed: {output}")
    return int(output.partition("Added ")[2].split()[0].replace(",", "")), peak


def through_the_api(bench, peer, file):
    """The time includes the upload."""

    def ask(query):
        [value] = peer.graphql(query, key=peer.key).values()
        return value

    call = f'importCreate(input: {{fileName: "links.csv", size: {file.stat().st_size}}})'
    created = ask(f"mutation {{ {call} {{ import {{ id partSize }} }} }}")["import"]
    with file.open("rb") as opened:
        for number, part in enumerate(iter(lambda: opened.read(created["partSize"]), b"")):
            path, headers = (
                f"/-/imports/{created['id']}/parts/{number}",
                {"Authorization": f"Bearer {peer.key}"},
            )
            peer.http.put(path, content=part, headers=headers).raise_for_status()
    ask(f"mutation {{ importStart(id: {created['id']}) {{ userErrors {{ message }} }} }}")
    peak, query = 0, f"{{ import(id: {created['id']}) {{ state error report {{ created }} }} }}"
    while (progress := ask(query))["state"] == "IMPORTING":
        for child in psutil.Process(peer.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "waypost.transfer.job" in child.cmdline():
                    peak = max(peak, peak_memory(child.pid))
        time.sleep(0.2)
    if progress["state"] != "DONE" or not peak:
        raise InvalidRun(f"The import ended as {progress}.")
    return progress["report"]["created"], peak


def peak_memory(pid):
    """The most resident bytes that the process has had so far, as the kernel counts them."""
    with suppress(OSError, IndexError):
        return 1024 * int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
    return 0


WAYS = {"command": by_command, "api": through_the_api}
