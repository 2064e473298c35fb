"""The memory of an embedded node, all processes together, and the command line's start.

The soak is 2,000 redirects a second from ever new visitors. BENCH_SOAK_MINUTES shortens it from 10.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import psutil

from tests.bench import peers, wrk
from tests.bench.suites.traffic import STRANGERS

SOAK_MINUTES = int(os.environ.get("BENCH_SOAK_MINUTES", 10))


def run(bench):
    bare = start_seconds(sys.executable, "-c", "pass")
    helped = start_seconds(Path(sys.executable).with_name("waypost"), "--help")
    bench.figure("waypost --help", 1000 * helped, unit=" ms")
    bench.target("  against a bare Python start", helped / bare, at_most=20)

    with peers.waypost(bench, peers.destinations(1000)) as peer:
        time.sleep(3)
        bench.target("Idle, after starting", megabytes(peer), at_most=200, unit=" MB PSS")
        soak = []
        for _ in range(SOAK_MINUTES):
            wrk.run(bench, peer.url, peer.paths, seconds=60, rate=2000, headers=STRANGERS)
            peer.recorded()
            soak.append(megabytes(peer))
        time.sleep(3)
        bench.note(f"MB after each minute: {', '.join(f'{size:.0f}' for size in soak)}")
        bench.target("Idle, after the soak", megabytes(peer), at_most=200, unit=" MB PSS")
        half = soak[(len(soak) - 1) // 2]
        bench.target("Growth over its second half", 100 * (soak[-1] / half - 1), at_most=2, unit="%")


def megabytes(node):
    processes = [psutil.Process(node.pid), *node.children()]
    return sum(process.memory_full_info().pss for process in processes) / 2**20


def start_seconds(*command):
    # As installed, with its bytecode cached.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = []
    for _ in range(15):
        started = time.perf_counter()
        subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - started)
    return median(times)
