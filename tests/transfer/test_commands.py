import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.node import Node
from tests.support.processes import wait_until
from tests.support.reports import breakdown, report
from tests.support.site import Site
from tests.transfer.helpers import SAMPLES, run_import
from waypost.core.errors import StartupError
from waypost.db.sqlite import database_file
from waypost.node.move import move_to_postgres
from waypost.settings import Settings

USER = ("--user", "owner@example.com")


@pytest.fixture
async def command_line(tmp_path):
    """A node that is not serving, with one user."""
    site = await Site(data_dir=tmp_path / "data").start()
    await site.add_user()
    await site.stop()
    node = Node(tmp_path / "data")
    yield node
    node.close()


def test_the_command_says_what_it_needs_and_fails_on_a_refused_row(command_line, tmp_path):
    file, refused = tmp_path / "links.csv", tmp_path / "refused.csv"
    file.write_text("alias,url,created\nsale,https://example.com/,01/02/2024\nrest,https://example.com/,\n")
    asked = command_line.cli("import", file, *USER)
    assert (asked.returncode, "--date-order day-first" in asked.stderr) == (1, True)
    done = command_line.cli("import", file, *USER, "--date-order", "month-first", "--refused", refused)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "Added 1 link; 0 already there; 1 refused.")
    assert done.stderr.startswith("Line 3: “rest” is reserved")

    refused.write_text(refused.read_text("utf-8").replace('"rest"', '"pause"'), "utf-8")
    assert "Would add 1 link" in command_line.cli("import", refused, *USER, "--dry-run", check=True).stdout
    [link] = json.loads(command_line.cli("export", *USER, "--format", "json", check=True).stdout)["links"]
    assert (link["slug"], link["created_at"]) == ("sale", "2024-01-02T00:00:00Z")


def test_an_export_gives_short_urls_at_the_address_being_served(command_line, tmp_path):
    file = tmp_path / "links.csv"
    file.write_text("alias,url\nsale,https://example.com/\n")
    command_line.start()
    command_line.cli("import", file, *USER, check=True)
    assert f'"{command_line.url}/sale"' in command_line.cli("export", *USER, check=True).stdout
    command_line.env["WAYPOST_BASE_URL"] = "https://s.example.com"
    assert '"https://s.example.com/sale"' in command_line.cli("export", *USER, check=True).stdout


def test_an_import_that_is_killed_midway_is_finished_by_the_next(command_line, tmp_path):
    file = tmp_path / "links.csv"
    file.write_text("url,clicks\n" + "".join(f"https://example.com/{n},2\n" for n in range(12_000)))

    def totals():
        with closing(sqlite3.connect(database_file(command_line.data_dir))) as database:
            return database.execute("SELECT count(*), sum(clicks) FROM link_counts").fetchone()

    command = [sys.executable, "-m", "waypost", "import", file, *USER]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **command_line.options()) as first:
        wait_until(lambda: totals()[0], "the first batch", timeout=60)
        first.kill()
    assert totals()[0] < 12_000
    command_line.cli("import", file, *USER, check=True)
    assert totals() == (12_000, 24_000)


@pytest.mark.needs("postgres")
async def test_a_whole_installation_moves_to_postgres_with_the_clicks_in_its_journal(tmp_path, postgres):
    settings = {"data_dir": tmp_path / "data", "database_url": postgres.create_database()}

    async def move():
        return await move_to_postgres(Settings(_env_file=None, **settings), lambda *_: None)

    before = await Site(data_dir=settings["data_dir"]).start()
    try:
        owner = await before.add_user()
        await run_import(owner, SAMPLES / "yourls_dump.sql")
        await owner.create(slug="tagged", tags=["old"], title="Findable words")
        await before.visit("/tagged", referer="https://t.co/x")
        with pytest.raises(StartupError, match="Stop it first"):
            await move()
    finally:
        await before.stop()

    counts = await move()
    assert (counts["links"], counts["clicks"], counts["users"]) == (7, 6, 1)
    with pytest.raises(StartupError, match="holds an installation already"):
        await move()

    after = await Site(**settings).start()
    try:
        owner = owner.on(after)
        await after.add_user("second@example.com")
        await owner.create(slug="new", tags=["old", "new"])
        await after.visit("/new", referer="https://news.example.org/")
        await after.drain()
        assert await report(owner, "clicks importedClicks") == {"clicks": 6, "importedClicks": 1590}
        assert (await breakdown(owner, "REFERRER")).items() >= {"X": 1, "news.example.org": 1}.items()
        found = await owner.graphql('{ links(search: "findable") { nodes { slug clicks } } }')
        assert found["nodes"] == [{"slug": "tagged", "clicks": 1}]
    finally:
        await after.stop()
