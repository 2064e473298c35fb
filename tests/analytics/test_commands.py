import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.node import Node
from tests.support.reports import analytics_input
from waypost.analytics.demo.fill import EMAIL, Size, fill
from waypost.core.errors import Refusal

SIGN_IN = "mutation($input: SessionCreateInput!) { sessionCreate(input: $input) { accessToken } }"
OVERVIEW = """query($input: AnalyticsInput!) { analytics(input: $input) {
    clicks visitors qrScans botClicks timeZone
    routes: breakdown(dimension: ROUTE) { value } countries: breakdown(dimension: COUNTRY) { value }
} }"""


async def test_the_demo_fills_an_empty_installation_and_no_other(site):
    steps = []
    password = await fill(site.services, Size(links=30, clicks=3000, days=8), "Europe/Oslo", steps.append)
    assert sum(steps) == 3030
    token = (await site.graphql(SIGN_IN, input={"email": EMAIL, "password": password}))["accessToken"]
    found = await site.graphql(OVERVIEW, token, input=analytics_input())
    assert (found["clicks"] + found["botClicks"], found["timeZone"]) == (3000, "Europe/Oslo")
    assert found["clicks"] > found["visitors"] > found["qrScans"] > found["botClicks"] > 0
    assert {"value": "Photo hero"} in found["routes"]
    assert found["countries"][0] == {"value": "US"}
    links = (await site.graphql("{ links(first: 100) { nodes { status clicks } } }", token))["nodes"]
    assert (len(links), sum(link["clicks"] for link in links)) == (30, found["clicks"])
    assert {link["status"] for link in links} == {"ACTIVE", "PAUSED", "EXPIRED", "SCHEDULED"}
    with pytest.raises(Refusal, match="holds data"):
        await fill(site.services, Size(1, 1, 1), "UTC", steps.append)


def test_the_commands_fill_check_and_rebuild(tmp_path):
    node = Node(tmp_path)
    try:
        filled = node.cli("demo", "--links=3", "--clicks=200", "--days=2", check=True)
        assert re.search(rf"{EMAIL}\s+Password: \S{{16}}", filled.stdout)
        with closing(sqlite3.connect(tmp_path / "waypost.sqlite")) as database, database:
            database.execute("DELETE FROM click_rollups WHERE link_id = 1")
        outcomes = [node.cli("rollups", command) for command in ("check", "rebuild", "check")]
    finally:
        node.close()
    assert [outcome.returncode for outcome in outcomes] == [1, 0, 0]
    assert "Rollups wrong: 0. Links' counts wrong: 0." in outcomes[2].stdout
