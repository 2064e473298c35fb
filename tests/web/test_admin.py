import gzip
import re
from types import SimpleNamespace

import httpx2
import pytest
from fastapi import FastAPI

from waypost.web import admin

SCRIPT = b"console.log('hello')"


@pytest.fixture
def static(tmp_path, monkeypatch):
    folder = tmp_path / "static"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text("<html><head><title>App</title></head></html>")
    (folder / "playground.html").write_text("<html><head><title>Playground</title></head></html>")
    (folder / "favicon.svg").write_text("<svg/>")
    (folder / "assets/app-1a2b.js").write_bytes(SCRIPT)
    (folder / "assets/app-1a2b.js.gz").write_bytes(gzip.compress(SCRIPT))
    (folder / "assets/app-1a2b.js.br").write_bytes(b"brotli")
    monkeypatch.setattr(admin, "STATIC_DIR", folder)
    return folder


@pytest.fixture
async def http(static):
    app = FastAPI()
    app.state.settings = SimpleNamespace(base_path="/s")
    app.include_router(admin.router)
    app.add_api_route("/graphql", admin.playground_page)
    async with httpx2.AsyncClient(
        transport=httpx2.ASGITransport(app), base_url="http://waypost.test"
    ) as client:
        yield client


@pytest.mark.parametrize(
    ("path", "title"),
    [("/admin", "App"), ("/admin/", "App"), ("/admin/links/a.b", "App"), ("/graphql", "Playground")],
)
async def test_a_page_knows_the_base_path_is_never_stored_and_runs_only_our_scripts(http, path, title):
    response = await http.get(path)
    assert f"<title>{title}</title>" in response.text
    assert '<head><base href="/s/admin/">' in response.text
    assert response.headers["Cache-Control"] == "no-store"
    policy = set(response.headers["Content-Security-Policy"].split("; "))
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= policy


async def test_each_page_has_a_style_nonce_of_its_own(http):
    nonces = set()
    for _ in range(2):
        response = await http.get("/admin")
        nonce = re.search(r'name="csp-nonce" content="(.+?)"', response.text)[1]
        assert f"style-src 'self' 'nonce-{nonce}'" in response.headers["Content-Security-Policy"]
        nonces.add(nonce)
    assert len(nonces) == 2


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip, br", "br"), ("GZIP;q=0.5", "gzip"), ("br; q=0.0, gzip;q=1.0", "gzip"), ("identity", None)],
)
async def test_an_asset_is_cached_and_comes_in_the_best_accepted_encoding(http, accepted, encoding):
    response = await http.head("/admin/assets/app-1a2b.js", headers={"Accept-Encoding": accepted})
    assert response.headers.get("Content-Encoding") == encoding
    assert response.headers["Content-Type"].startswith("text/javascript")
    assert response.headers["Vary"] == "Accept-Encoding"
    assert "immutable" in response.headers["Cache-Control"]


async def test_a_compressed_asset_is_the_same_script(http):
    response = await http.get("/admin/assets/app-1a2b.js", headers={"Accept-Encoding": "gzip"})
    assert response.content == SCRIPT


@pytest.mark.parametrize("name", ["old-9z.js", "%2E%2E", "..%5Cindex.html", "a%00b", "a" * 300])
async def test_an_unknown_asset_is_an_uncached_404(http, name):
    response = await http.get(f"/admin/assets/{name}")
    assert (response.status_code, response.headers["Cache-Control"]) == (404, "no-store")


async def test_the_favicon_is_the_mark(http):
    response = await http.get("/favicon.ico")
    assert (response.text, response.headers["Content-Type"]) == ("<svg/>", "image/svg+xml")


async def test_a_missing_build_says_how_to_make_it(http, static):
    (static / "index.html").unlink()
    response = await http.get("/admin")
    assert response.status_code == 503
    assert "npm ci && npm run build" in response.text
