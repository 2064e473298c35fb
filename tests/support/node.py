"""A real `waypost serve`, run as its operator would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx2

from tests.support.processes import HOST, Server, wait_until

EMAIL = "owner@example.com"
PASSWORD = "a long test passphrase"


class Node(Server):
    """Changes to `env` and `workers` apply at the next `start()`. `http` never follows a redirect."""

    def __init__(self, data_dir, env=None, workers=1, port=None, cpu=None):
        super().__init__(port=port, cpu=cpu)
        self.data_dir = Path(data_dir).resolve()
        self.env = dict(env or {})
        self.workers = workers
        self.url = f"http://{HOST}:{self.port}"
        # Without keep-alive, no request meets a connection that a restart has broken.
        limits = httpx2.Limits(max_keepalive_connections=0)
        self.http = self._cleanup.enter_context(
            httpx2.Client(
                base_url=self.url, follow_redirects=False, trust_env=False, timeout=30, limits=limits
            )
        )

    def command(self):
        return _waypost("serve", "--host", HOST, "--port", self.port, "--workers", self.workers)

    def options(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("WAYPOST_")}
        env = {**inherited, "WAYPOST_DATA_DIR": self.data_dir, **self.env}
        return {"cwd": self.folder, "env": {name: str(value) for name, value in env.items()}}

    def ready(self):
        try:
            return self.http.get("/-/ready", timeout=2).status_code == 200
        except httpx2.TransportError:
            return False

    def setup_link(self):
        """The latest link that it printed for creating the first admin."""
        pattern = re.compile(r"https?://\S+/admin/setup#token=[\w.~%=-]+")
        return wait_until(lambda: pattern.findall(self.log()), "a set-up link", timeout=5)[-1]

    def cli(self, *args, stdin=None, check=False):
        """Runs a `waypost` command with this node's settings, and returns the `CompletedProcess`."""
        done = subprocess.run(
            _waypost(*args), input=stdin or "", capture_output=True, text=True, timeout=170, **self.options()
        )
        if check and done.returncode:
            raise RuntimeError(f"{done.args[2:]} exited with status {done.returncode}: {done.stderr}")
        return done

    def create_user(self, email=EMAIL, admin=False, password=PASSWORD):
        """Returns an API key of the new user."""
        flags = ["--admin"] if admin else []
        self.cli("user", "create", email, *flags, "--password-stdin", stdin=f"{password}\n", check=True)
        return self.cli("key", "create", email, check=True).stdout.strip()

    def graphql(self, query, variables=None, key=None):
        """Returns the answer's `data`, and raises on `errors`. To look at those, use `http`."""
        response = self.http.post(
            "/graphql",
            json={"query": query, "variables": variables or {}},
            headers={"Authorization": f"Bearer {key}"} if key else {},
        )
        if response.status_code != 200 or response.json().get("errors"):
            raise RuntimeError(f"GraphQL answered {response.status_code}: {response.text}")
        return response.json()["data"]


def _waypost(*args):
    return [sys.executable, "-m", "waypost", *map(str, args)]
