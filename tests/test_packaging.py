"""Packages are built as installers build them: in isolation, from the package index, with no Node at hand."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.node import Node

ROOT = Path(__file__).parents[1]


def test_a_wheel_built_without_node_serves_the_admin_app(tmp_path):
    # npm needs a shell for its scripts, and their first lines name `env`.
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("sh", "env"):
        (tools / name).symlink_to(shutil.which(name))
    # This makes the sdist, then the wheel from the sdist.
    built = subprocess.run(
        [sys.executable, "-m", "build", "--outdir", tmp_path, ROOT],
        env={**os.environ, "PATH": str(tools)},
        capture_output=True,
        text=True,
    )
    assert built.returncode == 0, built.stdout + built.stderr

    unpacked = tmp_path / "unpacked"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(unpacked)
    # The mark shows that the answers come from the wheel, and not from the checkout.
    with (unpacked / "waypost/web/static/index.html").open("a") as index:
        index.write("<!-- packaged -->")

    with Node(tmp_path / "data", env={"PYTHONPATH": unpacked}) as node:
        admin = node.http.get("/admin").text
        assert admin.endswith("<!-- packaged -->")
        for page in (admin, node.http.get("/graphql", headers={"Accept": "text/html"}).text):
            files = re.findall(r'"\./([^"]+)"', page)
            assert any(name.endswith(".js") for name in files)
            assert {node.http.get(f"/admin/{name}").status_code for name in files} == {200}
