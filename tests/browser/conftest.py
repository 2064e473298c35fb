"""Real Chromium against a real server. Any console error, or request to another origin, fails the test."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.steps import PLAIN_HOST, sign_in
from tests.support import programs
from tests.support.node import Node

# Headless Chromium's own user agent counts as a bot.
USER_AGENT = (
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
)
expect.set_options(timeout=15_000)


@pytest.fixture
def base_url():
    """Parametrize this to serve under another host or path. `{port}` is filled in."""
    return "http://127.0.0.1:{port}"


@pytest.fixture
def site(tmp_path, base_url):
    node = Node(tmp_path, env={"WAYPOST_ALLOW_PRIVATE_DESTINATIONS": "true"})
    node.base_url = node.env["WAYPOST_BASE_URL"] = base_url.format(port=node.port)
    with node:
        yield node


@pytest.fixture
def api_key(site):
    return site.create_user(admin=True)


class Destination(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><h1>Arrived</h1>")

    def log_message(self, *args):
        pass


@pytest.fixture
def destination():
    """The address of a loopback server for short links to lead to."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Destination) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def problems():
    """What the browser complained of. A test that provokes a complaint checks it, then clears the list."""
    found = []
    yield found
    assert found == []


@pytest.fixture
async def page(site, problems):
    def check_console(message):
        if message.type == "error":
            problems.append(message.text)

    def check_request(request):
        url = urlsplit(request.url)
        is_ours = url.netloc == urlsplit(site.base_url).netloc
        if url.scheme.startswith("http") and not is_ours and not request.is_navigation_request():
            problems.append(f"Loaded from another origin: {request.url}")

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=programs.require("chromium"),
            # Nothing but loopback resolves, so no test can reach the network.
            args=[
                "--no-proxy-server",
                f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ],
        )
        context = await browser.new_context(
            base_url=f"{site.base_url}/", user_agent=USER_AGENT, locale="en-US"
        )
        context.on("console", check_console)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("request", check_request)
        yield await context.new_page()
        await browser.close()


@pytest.fixture
async def app(page, api_key):
    """The links page, signed in."""
    await page.goto("admin")
    await sign_in(page)
    await expect(page.get_by_role("heading", name="Links")).to_be_visible()
    return page
