"""Runs each page's `sh` and `graphql` blocks in order, against an installation of its own."""

import asyncio
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.services import Nginx
from tests.support.site import Site

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
SAMPLES = ROOT / "tests/transfer/samples"


def blocks(page, *languages):
    return re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```$", page.read_text(), re.M | re.S)


def name(page):
    return str(page.relative_to(ROOT))


@pytest.fixture
async def site(tmp_path, migrated_sqlite):
    site = await Site(data_dir=shutil.copytree(migrated_sqlite, tmp_path / "data")).start()
    yield site
    await site.stop()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh", "graphql")], ids=name)
async def test_every_example_works(page, site, tmp_path):
    user = await site.add_user("you@example.com", is_admin=True)
    person, folder = await user.signed_in(), shutil.copytree(SAMPLES, tmp_path / "work")
    await user.create(slug="sale")
    env = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "WAYPOST_DATA_DIR": str(site.settings.data_dir),
        "WAYPOST_BASE_URL": site.url,
        "KEY": user.token,
        "NO_PROXY": "*",
    }

    for language, example in blocks(page, "sh", "graphql"):
        [newest] = (await user.graphql("{ links(first: 1) { nodes { id } } }"))["nodes"]
        example = example.replace("http://localhost:8000", site.url).replace("LINK_ID", newest["id"])
        if language == "sh":
            assert all(site.url in line for line in example.splitlines() if "curl " in line), example
            pipe = asyncio.subprocess.PIPE
            shell = await asyncio.create_subprocess_exec(
                "sh", "-ec", example, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=pipe
            )
            output = await shell.communicate(b"")
            assert shell.returncode == 0, (example, output)
            assert not re.search(rb'"errors?":\s*[\[{]', output[0]), (example, output)
        elif example.startswith("subscription"):
            headers = {"Authorization": f"Bearer {user.token}", "Accept": "text/event-stream"}
            async with site.http.stream(
                "POST", "/graphql", json={"query": example}, headers=headers
            ) as events:
                async for line in events.aiter_lines():
                    if line.startswith("data:"):
                        break
            assert line.startswith('data: {"data":{'), line
        else:
            answer = await site.post(example, person.token)
            assert "errors" not in answer.json(), (example, answer.text)
            assert not re.search(r'"userErrors":\s*\[\{', answer.text), (example, answer.text)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_to_a_file_leads_to_one(page):
    targets = re.findall(r"\]\((?![a-z]+:|#)([^)#]+)", page.read_text())

    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.needs("nginx")
async def test_the_nginx_example_passes_on_the_longest_destination(site):
    [(_, config)] = blocks(ROOT / "docs/deployment.md", "nginx")
    config = config.replace("listen 80", "listen {listen}").replace(":8000", f":{site.port}")
    destination = "https://example.com/".ljust(8000, "x")
    await (await site.add_user()).create(destination, slug="long")

    with Nginx(config) as nginx:
        answer = await site.visit(f"{nginx.url}/long")

    assert answer.headers["location"] == destination
