import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from waypost.core.errors import StartupError
from waypost.db import migrations, sql
from waypost.db.migrate import migrate

REBUILD = """
from tortoise import fields, migrations
from tortoise.migrations import operations as ops

class Migration(migrations.Migration):
    dependencies = [("waypost", "0001_initial")]
    operations = [
        ops.AlterField("Workspace", "name", fields.CharField(200, null=True)),
        ops.AlterField("Link", "slug", fields.TextField(null=True)),
        ops.AlterField("Alias", "slug", fields.CharField(300, null=True)),
    ]
"""


def contents(file):
    """Each table's row count, and each index as (table, unique, columns)."""
    with closing(sqlite3.connect(file)) as database:
        tables = [
            name for (name,) in database.execute("SELECT name FROM pragma_table_list WHERE type != 'virtual'")
        ]
        counts = {name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in tables}
        indexes = database.execute("""
            SELECT m.name, list."unique", group_concat(info.name)
            FROM sqlite_master m, pragma_index_list(m.name) list, pragma_index_info(list.name) info
            GROUP BY list.name
        """)
        triggers = database.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        kept = {
            name: count
            for name, count in counts.items()
            if name not in ("tortoise_migrations", "sqlite_sequence")
        }
        return kept, set(indexes), set(triggers)


async def test_a_migration_that_rebuilds_tables_keeps_child_rows_and_indexes(
    site, owner, launch, tmp_path, monkeypatch
):
    await owner.create(slug="kept")
    await site.stop()
    package = tmp_path / f"later_{tmp_path.name}"
    shutil.copytree(Path(migrations.__file__).parent, package)
    (package / "0002_rebuild.py").write_text(REBUILD)
    monkeypatch.syspath_prepend(tmp_path)
    file = site.settings.data_dir / "waypost.sqlite"
    before = None if site.settings.database_url else contents(file)

    await migrate(site.settings, package.name)

    if before:
        [copy] = site.settings.data_dir.glob("before-migration-*.sqlite")
        assert contents(file) == contents(copy) == before
        assert ("aliases", 1, "key,slug") in before[1]
        assert before[0]["api_keys"] == 1
    with pytest.raises(StartupError, match=r"newer release.*0002_rebuild"):
        await migrate(site.settings)


async def test_a_transaction_that_fails_leaves_nothing_and_harms_nothing(site):
    with pytest.raises(ZeroDivisionError):  # noqa: PT012
        async with sql.transaction():
            await sql.fetch("UPDATE installation SET last_code = 7")
            raise ZeroDivisionError

    assert (await sql.fetch("SELECT last_code FROM installation"))[0][0] == 0


def test_the_migrations_match_the_models(tmp_path):
    root = Path(__file__).parents[2]
    shutil.copytree(Path(migrations.__file__).parent, tmp_path / "copied")
    (tmp_path / "orm.py").write_text(
        f"{(root / 'tests/support/orm.py').read_text()}\nCONFIG['apps']['waypost']['migrations'] = 'copied'"
    )

    done = subprocess.run(
        [sys.executable, "-m", "tortoise", "-c", "orm.CONFIG", "makemigrations"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )

    assert "No changes detected" in done.stdout, f"Run scripts/generate. {done.stdout}{done.stderr}"
