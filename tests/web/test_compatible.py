"""Other shorteners' APIs, through their real clients."""

import asyncio
import json
import os
import subprocess
import sys
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest

from tests.support.node import Node
from tests.support.peers import FOLDER, NODE
from tests.support.teams import key_of
from tests.transfer.helpers import SAMPLES, run_import
from waypost.core.actor import Permission
from waypost.core.instants import utc_now

SHLINK_ERROR = "https://shlink.io/api/error/"


@pytest.fixture(scope="session")
def pyourls3(tmp_path_factory):
    """Apart and without its dependencies, since it pins old ones that it does not need."""
    folder = tmp_path_factory.mktemp("pyourls3")
    options = ["--quiet", "--no-deps", "--python", sys.executable, "--target", folder]
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", *options, "pyourls3==1.0.1"], check=True)
    return folder


async def run_client(owner, *command, **env):
    done = await asyncio.to_thread(
        subprocess.run,
        [*command, owner.site.url, owner.token],
        env={**os.environ, "no_proxy": "*", **env},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def test_yourls_client_works(site, owner, pyourls3):
    seen = await run_client(owner, sys.executable, FOLDER / "yourls_client.py", PYTHONPATH=str(pyourls3))
    assert (seen["created"]["shorturl"], seen["created"]["url"]["keyword"]) == (f"{site.url}/a", "a")
    assert seen["expanded"] == ["https://example.com/a?b=1&c=2"] * 2
    assert (seen["link"]["title"], seen["stats"]) == ("Café", {"total_links": 1, "total_clicks": 0})
    assert "already taken" in seen["taken"]
    assert "short URL not found" in seen["missing"]
    assert "forbidden" in seen["wrongKey"]


async def test_yourls_takes_each_kind_of_request_and_gives_each_format(site, owner):
    await run_import(owner, SAMPLES / "yourls_dump.sql")

    async def get(**parameters):
        return await site.http.get("/yourls-api.php", params={"signature": owner.token, **parameters})

    top = ElementTree.fromstring((await get(action="stats", limit=2, start=1)).content)
    assert [title.text for title in top.iterfind("links/*/title")] == [
        "Q&A: what's new? (a); b",
        "Getting started",
    ]
    assert (await get(action="db-stats", format="json")).json()["db-stats"] == {
        "total_links": 6,
        "total_clicks": 1594,
    }
    assert len((await get(action="stats", filter="rand", limit=9, format="json")).json()["links"]) == 6
    assert (
        await get(action="expand", shorturl="FAQ", format="simple")
    ).text == "https://example.com/docs/start"
    assert (await get(action="version", format="simple")).text.startswith("1.")
    for wrong in ({"action": "delete"}, {"action": "stats", "limit": "x"}, {"action": "stats", "limit": 501}):
        assert ElementTree.fromstring((await get(**wrong)).content).findtext("errorCode") == "400"

    form = {
        "signature": owner.token,
        "action": "shorturl",
        "url": "https://example.com/new",
        "format": "simple",
    }
    multipart = await site.http.post(
        "/yourls-api.php", files={name: (None, value) for name, value in form.items()}
    )
    assert multipart.text == (await site.http.post("/yourls-api.php", data=form)).text
    assert (await site.visit(multipart.text)).headers["location"] == "https://example.com/new"


def test_a_key_in_a_query_stays_out_of_the_log(tmp_path):
    with Node(tmp_path) as node:
        key = node.create_user()
        for query in ("action=version", "action=shorturl&url=%00", "action=nothing"):
            assert node.http.get(f"/yourls-api.php?signature={key}&{query}").status_code in (200, 400)
        node.stop()
        assert "Waypost has stopped" in node.log()
        assert key not in node.log()


async def test_shlinks_client_works(site, owner, peers):
    seen = await run_client(owner, NODE, peers / "shlink-client.js")
    assert seen["health"]["status"] == "pass"
    assert seen["created"] == seen["found"]
    assert seen["created"]["shortUrl"] == f"{site.url}/docs/start"
    assert seen["created"]["meta"] == {
        "validSince": None,
        "validUntil": "2090-01-01T00:00:00+00:00",
        "maxVisits": 5,
    }
    assert seen["edited"] == seen["got"]
    assert (seen["got"]["longUrl"], seen["got"]["title"]) == ("https://example.com/new", "Docs")
    assert seen["got"]["meta"] == seen["created"]["meta"] | {"maxVisits": None}
    assert [link["shortCode"] for link in seen["page"]["data"]] == ["docs/start"]
    assert seen["page"]["pagination"].items() >= {"pagesCount": 2, "totalItems": 3}.items()
    assert seen["lists"] == [["b", "docs/start"], ["docs/start"], ["b", "c"], ["docs/start"], []]
    assert [(each["tag"], each["shortUrlsCount"]) for each in seen["stats"]] == [("b", 2), ("z", 1)]
    assert (seen["tags"], seen["invalid"]["invalidElements"]) == (["z"], ["longUrl"])
    problems = [seen[name] for name in ("taken", "invalid", "conflict", "missing", "wrongKey")]
    assert [(problem["type"].removeprefix(SHLINK_ERROR), problem["status"]) for problem in problems] == [
        ("non-unique-slug", 400),
        ("invalid-data", 400),
        ("tag-conflict", 409),
        ("short-url-not-found", 404),
        ("invalid-api-key", 401),
    ]

    one_step = {"apiKey": owner.token, "longUrl": "https://example.com/one", "format": "txt"}
    short = (await site.http.get("/rest/v3/short-urls/shorten", params=one_step)).text
    assert (await site.visit(short)).headers["location"] == "https://example.com/one"


async def test_kutts_client_works(site, owner, peers):
    seen = await run_client(owner, NODE, peers / "kutt-client.js")
    assert (seen["healthy"], seen["created"]["link"], seen["created"]["password"]) == (
        True,
        f"{site.url}/a",
        True,
    )
    assert (
        timedelta(hours=1.9)
        < datetime.fromisoformat(seen["created"]["expire_in"]) - utc_now()
        < timedelta(hours=2)
    )
    assert seen["reused"] == seen["plain"]
    changes = {"target": "https://example.com/new", "address": "renamed", "link": f"{site.url}/renamed"}
    assert seen["edited"] == seen["created"] | changes
    assert seen["page"] == {"total": 2, "limit": 1, "skip": 1, "data": [seen["edited"]]}
    assert seen["taken"] == {"message": "“a” is already taken.", "status": 409}
    assert (seen["removed"], seen["missing"]["status"]) == ("Link has been deleted successfully.", 404)

    path, key = f"/api/v2/links/{seen['created']['id']}", {"X-API-KEY": owner.token}
    assert (await site.http.patch(path, data={"password": ""}, headers=key)).json()["password"] is False


async def test_each_api_keeps_to_a_keys_scope_and_workspace_and_explains_bad_input(site, owner):
    await owner.create(slug="mine", tags=["mine"])
    reader = await key_of(owner, [Permission.LINKS_READ])
    stranger = await site.add_user("other@example.com")

    async def call(user, method, path, **options):
        headers = {"X-Api-Key": user.token}
        return await site.http.request(method, path.format(key=user.token), headers=headers, **options)

    [link] = (await call(reader, "GET", "/api/v2/links")).json()["data"]
    writes = [("DELETE", "/rest/v3/short-urls/mine"), ("DELETE", f"/api/v2/links/{link['id']}")]
    assert [(await call(stranger, *each)).status_code for each in writes] == [404, 404]
    writes.append(("GET", "/yourls-api.php?signature={key}&action=shorturl&url=example.com"))
    assert [(await call(reader, *each)).status_code for each in writes] == [403] * 3
    assert (await call(stranger, "GET", "/api/v2/links")).json()["total"] == 0
    assert (await call(stranger, "GET", "/rest/v3/tags")).json()["tags"]["data"] == []

    for body in (
        b"{",
        b"[]",
        b'{"longUrl": 1, "target": 1}',
        b"\xff",
        b'{"maxVisits": 1e99, "expire_in": "soon"}',
    ):
        assert (await call(owner, "POST", "/api/v2/links", content=body)).status_code == 400
        answer = await call(owner, "POST", "/rest/v3/short-urls", content=body)
        assert (answer.status_code, answer.headers["content-type"]) == (400, "application/problem+json")
    for path in (
        "/api/v2/links?skip=-1",
        f"/rest/v3/short-urls?page={10**30}",
        "/rest/v3/tags?searchTerm=%00",
    ):
        assert (await call(owner, "GET", path)).status_code == 400
    assert (await call(owner, "GET", "/rest/v3/short-urls/a%00b")).status_code == 404
