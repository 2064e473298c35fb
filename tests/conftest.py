import asyncio
import os
import shutil
from pathlib import Path

import hypothesis
import pytest

from tests.support.services import Postgres, Redis
from tests.support.site import Site
from waypost.db.migrate import migrate
from waypost.settings import Settings

pytest_plugins = ["tests.support.needs", "tests.support.peers"]

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=["too_slow"]
)
hypothesis.settings.load_profile("seeded")

# The developer's own installation must never be what a test talks to.
for name in [name for name in os.environ if name.startswith("WAYPOST_")]:
    del os.environ[name]
# Tests start many processes, and each would spend a second compiling the same modules.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def public_data():
    folder = Path(__file__).parents[2] / "shared" / "public"
    if not folder.is_dir():
        pytest.skip("the public test data is not beside the checkout")
    return folder


@pytest.fixture(scope="session")
def postgres():
    """Shared by many tests. One that stops it needs a server of its own."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    """Shared by many tests. One that stops it needs a server of its own."""
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    asyncio.run(migrate(Settings(_env_file=None, data_dir=folder)))
    return folder


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    url = postgres.create_database()
    asyncio.run(migrate(Settings(_env_file=None, database_url=url)))
    # So that each copy makes an identity of its own, and none sees another's keys in Redis.
    postgres.sql("TRUNCATE installation, domains RESTART IDENTITY CASCADE", url)
    return url


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.needs("postgres"))])
def database(request, tmp_path):
    """The settings for an empty installation. A test that uses it runs on both databases."""
    data_dir = tmp_path / "data"
    if request.param == "sqlite":
        shutil.copytree(request.getfixturevalue("migrated_sqlite"), data_dir)
        yield {"data_dir": data_dir}
    else:
        server = request.getfixturevalue("postgres")
        url = server.create_database(request.getfixturevalue("migrated_postgres"))
        yield {"data_dir": data_dir, "database_url": url}
        server.drop_database(url)


@pytest.fixture
async def launch(database):
    """`await launch(**settings)` starts a Site on the test's database. A second is like a second node."""
    sites = []

    async def launch(server=None, **settings):
        sites.append(await Site(**{**database, **settings}).start(**(server or {})))
        return sites[-1]

    yield launch
    await asyncio.gather(*(site.stop() for site in sites))


@pytest.fixture
async def site(launch):
    """Under default settings. The test itself can use models and feature functions, too."""
    site = await launch()
    for variable, value in site.context.items():
        variable.set(value)
    return site


@pytest.fixture
async def owner(site):
    return await site.add_user()
