"""What every private server shares: a reserved port, a scratch folder and a life tied to ours."""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

HOST = "127.0.0.1"
# Below the ephemeral range, even after Redis Cluster adds 10,000 for its bus.
PORTS = range(12_000, 22_000)


def wait_until(condition, what, timeout=30.0, interval=0.02):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout:g} s for {what}.")
        time.sleep(interval)
    return value


def reserve_port():
    """Returns a UDP socket whose port number is ours, for TCP, until the socket closes.

    Every test run takes the UDP port first, so none can take a server's port while that server is down.
    """
    for port in random.SystemRandom().sample(PORTS, 200):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind((HOST, port))
            with socket.socket() as probe:
                probe.bind((HOST, port))
        except OSError:
            claim.close()
        else:
            return claim
    raise OSError(f"No free port in {PORTS}.")


def family(leader):
    """A session leader's descendants (PostgreSQL's leave its group), and the orphans still in its group."""
    members = set()
    for process in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if os.getpgid(process.pid) == leader:
                members.update([process, *process.children(recursive=True)])
    return sorted(filter(_alive, members), key=lambda process: (process.pid != leader, process.pid))


def _alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _send(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _freeze(leader):
    # The group stops first, so that nothing is forked while its descendants are listed.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGSTOP)
    members = family(leader)
    _send(members, signal.SIGSTOP)
    return members


def _kill(leader):
    members = _freeze(leader)
    _send(members, signal.SIGKILL)
    wait_until(lambda: not any(map(_alive, members)), "killed processes to end")


class Server:
    """A program on a loopback port. It can be started again, on the same port and data, until closed."""

    stop_signal = signal.SIGTERM

    def __init__(self, port=None, cpu=None):
        self._cleanup = ExitStack()
        self.port = port or self._cleanup.enter_context(reserve_port()).getsockname()[1]
        self.cpu = cpu
        self.folder = Path(tempfile.mkdtemp(prefix=f"waypost-{type(self).__name__.lower()}-"))
        self._cleanup.callback(shutil.rmtree, self.folder, ignore_errors=True)
        self._log = self.folder / "output.log"
        self._log.touch()
        self._process = self._guard = None

    def command(self):
        raise NotImplementedError

    def options(self):
        """More arguments for `subprocess.Popen`."""
        return {}

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    def log(self):
        """Its output so far, over all of its starts."""
        return self._log.read_text(errors="replace")

    def children(self):
        """Its live descendants as `psutil.Process`, lowest id first."""
        return [process for process in family(self.pid) if process.pid != self.pid]

    def start(self, wait=True):
        if self.running:
            raise RuntimeError(f"{type(self).__name__} is already running.")
        self.kill()
        pin = [] if self.cpu is None else ["taskset", "--cpu-list", str(self.cpu)]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [*pin, *map(str, self.command())],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **{"cwd": self.folder, **self.options()},
            )
        self._guard = subprocess.Popen(
            [sys.executable, "-P", __file__, str(self.pid), self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        if wait:
            self.wait_ready()
        return self

    def wait_ready(self, timeout=60):
        name = type(self).__name__
        try:
            wait_until(lambda: not self.running or self.ready(), f"{name} to be ready", timeout)
            if not self.running:
                raise RuntimeError(f"{name} exited with status {self._process.returncode}.")
        except BaseException as error:
            self.kill()
            error.add_note(self.log()[-4000:])
            raise

    def stop(self, timeout=30):
        """Asks it to stop, and returns its exit status. Raises if it, or a child, does not end in time."""
        if self._process is None:
            return None
        try:
            self.thaw()
            self._process.send_signal(self.stop_signal)
            status = self._process.wait(timeout)
            wait_until(lambda: not self.children(), f"the children of {type(self).__name__} to end", 5)
            return status
        finally:
            self.kill()

    def kill(self):
        """`kill -9` of all of its processes at once."""
        if self._process is None:
            return
        _kill(self.pid)
        self._process.wait()
        self._guard.kill()
        self._guard.communicate()
        self._process = self._guard = None

    def freeze(self):
        _freeze(self.pid)

    def thaw(self):
        _send(family(self.pid), signal.SIGCONT)

    def close(self):
        with self._cleanup:
            self.stop()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception):
        self.close()


if __name__ == "__main__":
    # A server's guard. Its input ends when the test run does, even by `kill -9`.
    sys.stdin.read()
    _kill(int(sys.argv[1]))
    shutil.rmtree(sys.argv[2], ignore_errors=True)
