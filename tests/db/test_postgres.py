import pytest

from waypost.db import sql
from waypost.db.connect import connect
from waypost.db.entries import read_entries
from waypost.settings import Settings


@pytest.mark.needs("postgres")
async def test_a_redirects_look_up_keeps_no_plan_from_when_the_tables_were_small(postgres, migrated_postgres):
    url = postgres.create_database(migrated_postgres)
    postgres.sql("INSERT INTO installation (id, identity) VALUES (1, 'a'); ANALYZE", url)

    async with connect(Settings(_env_file=None, database_url=url)):
        for _ in range(20):
            await read_entries(["1:a"], "redirects")
        query = "SELECT generic_plans, custom_plans FROM pg_prepared_statements WHERE statement LIKE $1"
        [plans] = await sql.fetch(query, "%JOIN aliases%", pool="redirects")

    assert tuple(plans) == (0, 20)
