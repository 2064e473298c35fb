"""Other people's Node programs, which tests run against Waypost."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import HOST, Server

FOLDER = Path(__file__).parents[1] / "peers"
# scripts/setup puts Node beside Python, for machines that have none.
_PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
NODE = shutil.which("node", path=_PATH)


@pytest.fixture(scope="session")
def peers():
    """The folder tests/peers, with its locked packages installed. Run `[NODE, peers / "script.js"]`."""
    installed = FOLDER / "node_modules" / ".installed-from"
    with (FOLDER / "package-lock.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # xdist's workers share the folder
        wanted = lock.read()
        if not installed.is_file() or installed.read_text() != wanted:
            command = ["npm", "ci", "--ignore-scripts", "--loglevel=error"]
            subprocess.run(command, cwd=FOLDER, env={**os.environ, "PATH": _PATH}, check=True)
            installed.write_text(wanted)
    return FOLDER


class OpenIdProvider(Server):
    """Set `redirect_uri`, then start it. The header `X-Person: subject|email|true` says who signs in."""

    SECRET = "a secret: with/odd+characters"

    def __init__(self, peers):
        super().__init__()
        self._script = peers / "openid-provider.js"
        self.url = f"http://{HOST}:{self.port}"
        self.redirect_uri = None

    def command(self):
        return [NODE, self._script, self.port, self.redirect_uri]
