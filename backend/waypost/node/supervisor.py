"""Starting, restarting and stopping a node's processes."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import socket
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from waypost.meters import Meters
from waypost.node.processes import GRACEFUL_SECONDS, run_process, serve_http, server_config
from waypost.services import Services, Setup
from waypost.worker.run import LAST_DRAIN_SECONDS, work

logger = logging.getLogger(__name__)

_BACKGROUND = 0
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_SHORTEST_LIFE = 1.0


class Supervisor:
    """Forks, so that the processes share their code's memory and a replacement is up at once."""

    def __init__(self, setup: Setup, listener: socket.socket, workers: int) -> None:
        self._setup = setup
        self._listener = listener
        self._meters = Meters(workers + 1)
        self._rows = range(workers + 1)
        self._processes: dict[int, BaseProcess] = {}
        self._started_at = dict.fromkeys(self._rows, -_SHORTEST_LIFE)
        self._stopping = False

    def run(self) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, self._ask_to_stop)
        gc.collect()
        gc.freeze()  # or each process's collector would touch, and so copy, every shared page
        while not self._stopping:
            for row in self._rows:
                self._keep_running(row)
            wait([process.sentinel for process in self._processes.values()], timeout=0.1)
        self._listener.close()
        background = self._processes.pop(_BACKGROUND, None)
        # The servers go first, so that the last drain sees their last clicks.
        _stop(list(self._processes.values()), GRACEFUL_SECONDS + 2)
        _stop([background] if background else [], LAST_DRAIN_SECONDS + 1)

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _keep_running(self, row: int) -> None:
        if process := self._processes.get(row):
            if process.is_alive():
                return
            logger.error(
                "The %s process ended with status %s; starting another", process.name, process.exitcode
            )
            self._processes.pop(row).close()
        if time.monotonic() - self._started_at[row] >= _SHORTEST_LIFE:
            self._started_at[row] = time.monotonic()
            name = "background" if row == _BACKGROUND else "server"
            process = multiprocessing.get_context("fork").Process(None, self._child, name, (row, os.getpid()))
            # Held back until the child has handlers of its own.
            signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
            process.start()
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
            self._processes[row] = process

    def _child(self, row: int, supervisor: int) -> None:
        self._meters.use_row(row)
        if row == _BACKGROUND:
            self._listener.close()
        run_process(work if row == _BACKGROUND else self._serve, self._setup, self._meters, supervisor)

    async def _serve(self, services: Services, stop: asyncio.Event) -> None:
        await serve_http(server_config(services), self._listener, stop)


def _stop(processes: list[BaseProcess], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
        process.join()
