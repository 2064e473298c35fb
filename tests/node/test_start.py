import json
import stat

import pytest

from tests.support.node import PASSWORD, Node
from tests.support.processes import reserve_port
from waypost.core.errors import StartupError
from waypost.settings import load_settings

SET_UP = "mutation($input: SetupCompleteInput!) { setupComplete(input: $input) { accessToken } }"


def test_the_first_start_makes_its_folder_and_prints_a_link_until_there_is_an_admin(tmp_path):
    with Node(tmp_path / "new" / "data") as node:
        token = node.setup_link().partition("#token=")[2]
        details = {"token": token, "email": "first@example.com", "password": PASSWORD}
        access = node.graphql(SET_UP, {"input": details})["setupComplete"]["accessToken"]
        assert node.stop() == 0
        node.start()

        assert node.graphql("{ viewer { isAdmin } }", key=access) == {"viewer": {"isAdmin": True}}
        assert node.log().count("#token=") == 1
        for path in (node.data_dir, node.data_dir / "secret", node.data_dir / "waypost.sqlite"):
            assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), path
        records = [json.loads(line) for line in node.log().splitlines() if line.startswith("{")]
        assert {record["level"] for record in records} == {"info"}
        for secret in (PASSWORD, access, (node.data_dir / "secret").read_text().strip()):
            assert secret not in node.log()


def test_a_node_with_another_secret_says_so_until_it_is_adopted(tmp_path):
    with Node(tmp_path) as node:
        node.stop()
        node.env["WAYPOST_SECRET_KEY"] = "another secret altogether"

        refused = node.cli("serve", "--port", node.port)

        assert refused.returncode == 1
        assert refused.stderr.startswith("waypost: WAYPOST_SECRET_KEY: ")
        node.cli("secret", "adopt", check=True)
        assert node.start().ready()


def test_a_database_that_cannot_be_reached_stops_the_start_in_one_line_with_no_password(tmp_path):
    with reserve_port() as unused:
        url = f"postgres://waypost:hunter2@127.0.0.1:{unused.getsockname()[1]}/waypost"
        node = Node(tmp_path, {"WAYPOST_DATABASE_URL": url})
        done = node.cli("serve", "--port", node.port)
        node.close()

    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith("waypost: WAYPOST_DATABASE_URL: cannot use the database")
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BASE_URL", "example.com"),
        ("BASE_URL", "https://exa mple.com"),
        ("DATABASE_URL", "mysql://user:hunter2@db/waypost"),
        ("REDIS_URL", "cache:6379"),
        ("SECRET_KEY", "hunter2"),
        ("TRUSTED_PROXIES", "10.0.0.0/8,proxy"),
        ("RATE_LIMITS", "sometimes"),
        ("CODES", "short"),
        ("EXTRA_SCHEMES", "mailto,JavaScript:"),
        ("GEOIP_DATABASE", "no-such.mmdb"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(name, value, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f"WAYPOST_{name}={value}\n")

    with pytest.raises(StartupError, match=rf"\AWAYPOST_{name}: .+\Z") as error:
        load_settings()

    assert "hunter2" not in str(error.value)
