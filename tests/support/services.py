"""Private PostgreSQL, Redis and nginx instances on loopback, which a test may stop, kill and freeze."""

import os
import pwd
import signal
import subprocess
import uuid
from contextlib import ExitStack
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.processes import HOST, Server, wait_until
from tests.support.programs import require


def _run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=120, **options)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed: {done.stderr}")
    return done.stdout.strip()


class Postgres(Server):
    """Skips syncing to disk unless `durable`; even so, it keeps every commit across `kill()`."""

    stop_signal = signal.SIGINT  # SIGTERM would wait for clients to leave.

    def __init__(self, durable=False, cpu=None, settings=None):
        self._bin = Path(require("postgres")).resolve().parent
        super().__init__(cpu=cpu)
        self.url = self.database_url("postgres")
        self._data = self.folder / "data"
        self._settings = {
            "listen_addresses": HOST,
            "unix_socket_directories": "",
            "max_connections": 200,
            **({} if durable else {"fsync": "off", "full_page_writes": "off", "shared_buffers": "32MB"}),
            **(settings or {}),
        }
        self._account = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def options(self):
        env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        return {**self._account, "cwd": self.folder, "env": {**env, "HOME": str(self.folder), "LC_ALL": "C"}}

    def command(self):
        if not self._data.exists():
            self._create_cluster()
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        return [self._bin / "postgres", "-D", self._data, "-p", self.port, *settings]

    def _tool(self, name, *arguments):
        return _run(self._bin / name, *arguments, **self.options())

    def _create_cluster(self):
        self._tool("initdb", "-D", self._data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")

    def ready(self):
        check = [self._bin / "pg_isready", "-q", "-d", self.url]
        return super().ready() and subprocess.run(check, **self.options()).returncode == 0

    def database_url(self, name_or_url):
        """This server's URL for a database, given its name or its URL on another server."""
        return f"postgresql://postgres@{HOST}:{self.port}/{_database_name(name_or_url)}"

    def sql(self, statement, url=None):
        """Runs a statement, and returns its rows as lines with `|` between the columns."""
        return self._tool("psql", "-XAtq", "-d", self.database_url(url or self.url), "-c", statement)

    def create_database(self, template="template1"):
        name = f"test_{uuid.uuid4().hex}"
        self.sql(f'CREATE DATABASE {name} TEMPLATE "{_database_name(template)}"')
        return self.database_url(name)

    def drop_database(self, url):
        self.sql(f'DROP DATABASE IF EXISTS "{_database_name(url)}" WITH (FORCE)')

    def replica(self):
        """A streaming replica, which starts when entered."""
        return Replica(self)


def _database_name(name_or_url):
    return name_or_url.rpartition("/")[2]


class Replica(Postgres):
    def __init__(self, primary):
        super().__init__(cpu=primary.cpu, settings=primary._settings)
        self.primary = primary

    def _create_cluster(self):
        flags = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
        self._tool("pg_basebackup", "-d", self.primary.url, "-D", self._data, *flags)

    def pause(self):
        """Stops replay, so that it answers with ever older data."""
        self.sql("SELECT pg_wal_replay_pause()")
        wait_until(lambda: self.sql("SELECT pg_get_wal_replay_pause_state()") == "paused", "replay to pause")

    def resume(self):
        self.sql("SELECT pg_wal_replay_resume()")

    def catch_up(self):
        """Waits until it shows all that the primary has committed."""
        position = self.primary.sql("SELECT pg_current_wal_flush_lsn()")
        replayed = f"SELECT pg_last_wal_replay_lsn() >= '{position}'"
        wait_until(lambda: self.sql(replayed) == "t", "the replica to catch up")


class Redis(Server):
    """With `tls`, its URL names the throwaway CA in `ca_file`. With `persistent`, data survives `kill()`."""

    def __init__(self, tls=False, persistent=False, cpu=None, settings=None):
        self._program = require("redis-server")
        super().__init__(cpu=cpu)
        self.url = f"redis://{HOST}:{self.port}/0"
        self._settings = {"bind": HOST, "port": self.port, "save": "", "dir": self.folder}
        if persistent:
            self._settings |= {"appendonly": "yes", "appendfsync": "no"}
        if tls:
            self._use_tls()
        self._settings |= settings or {}

    def _use_tls(self):
        def certify(name, *arguments):
            key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
            files = ["-keyout", f"{name}.key", "-out", f"{name}.crt", "-subj", f"/CN=test-{name}"]
            _run("openssl", "req", "-x509", "-days", 2, *key, *files, *arguments, cwd=self.folder)

        certify("ca", "-addext", "keyUsage=critical,keyCertSign")
        certify(
            "server",
            *("-CA", "ca.crt", "-CAkey", "ca.key"),
            *("-addext", f"subjectAltName=IP:{HOST},DNS:localhost", "-addext", "basicConstraints=CA:FALSE"),
        )
        self.ca_file = self.folder / "ca.crt"
        self.url = f"rediss://{HOST}:{self.port}/0?ssl_ca_certs={self.ca_file}"
        self._settings |= {
            "port": 0,
            "tls-port": self.port,
            "tls-cert-file": self.folder / "server.crt",
            "tls-key-file": self.folder / "server.key",
            "tls-auth-clients": "no",
        }

    def command(self):
        flags = [part for name, value in self._settings.items() for part in (f"--{name}", value)]
        return [self._program, *flags]

    def call(self, *command):
        """Runs one command, such as `call("FLUSHALL")`."""
        with redis.Redis.from_url(self.url, decode_responses=True, retry=Retry(NoBackoff(), 0)) as client:
            return client.execute_command(*command)

    def ready(self):
        try:
            return super().ready() and self.call("PING")
        except redis.ConnectionError:
            return False


class RedisCluster:
    """Three primaries that share the slots. Each of `nodes` is a `Redis` that can fail alone."""

    def __init__(self, persistent=False):
        settings = {"cluster-enabled": "yes", "cluster-node-timeout": 2000}
        self.nodes = [Redis(persistent=persistent, settings=settings) for _ in range(3)]
        self.url = self.nodes[0].url.replace("redis://", "redis+cluster://")  # As Waypost spells it.
        self._formed = False

    def start(self):
        for node in self.nodes:
            if not node.running:
                node.start()
        if not self._formed:
            for index, node in enumerate(self.nodes):
                node.call("CLUSTER", "ADDSLOTS", *range(16384 * index // 3, 16384 * (index + 1) // 3))
                node.call("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            for index, node in enumerate(self.nodes):
                node.call("CLUSTER", "MEET", HOST, self.nodes[index - 1].port)
            self._formed = True
        wait_until(self.ready, "the Redis cluster to form", interval=0.1)
        return self

    def ready(self):
        return all(node.call("CLUSTER INFO")["cluster_state"] == "ok" for node in self.nodes)

    def _on_every_node(self, action):
        with ExitStack() as even_if_one_fails:
            for node in self.nodes:
                even_if_one_fails.callback(action, node)

    def stop(self):
        self._on_every_node(Redis.stop)

    def kill(self):
        self._on_every_node(Redis.kill)

    def freeze(self):
        self._on_every_node(Redis.freeze)

    def thaw(self):
        self._on_every_node(Redis.thaw)

    def close(self):
        self._on_every_node(Redis.close)

    __enter__ = Server.__enter__
    __exit__ = Server.__exit__


class Nginx(Server):
    """`config` is the inside of the `http` block. In it, `{listen}` stands for this server's address.

    Relative paths are in `folder`.
    """

    stop_signal = signal.SIGQUIT  # Finishes open requests.

    def __init__(self, config, cpu=None):
        self._program = require("nginx")
        super().__init__(cpu=cpu)
        self.url = f"http://{HOST}:{self.port}"
        self.folder.chmod(0o755)  # Under root, its worker is `nobody`.
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (self.folder / "nginx.conf").write_text(f"""
            daemon off;
            pid nginx.pid;
            error_log stderr;
            worker_processes 1;
            worker_shutdown_timeout 5s;
            events {{ worker_connections 1024; }}
            http {{
                {" ".join(f"{name}_temp_path {name};" for name in buffers)}
                {"" if "access_log" in config else "access_log off;"}
                {config.replace("{listen}", f"{HOST}:{self.port}")}
            }}
        """)

    def command(self):
        return [self._program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
