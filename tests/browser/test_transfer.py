import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.async_api import expect
from standardwebhooks import Webhook

from tests.browser.looks import check_screen
from tests.browser.steps import open_signed_in

pytestmark = pytest.mark.needs("chromium")

SHEET = """My links
Kürzel;URL;Title;Tags;Created;Clicks
moved-in;https://example.com/spring-sale?utm_source=flyer;Spring sale;promo|print;01/02/2024;1.500
moved-in-too;https://example.com/menu.pdf;Café menu;;03/04/2024;7
rest;https://example.com/;;;;
"""


async def downloaded(page, button):
    async with page.expect_download() as download:
        await page.get_by_role("button", name=button).click()
    return (await (await download.value).path()).read_text("utf-8-sig")


async def test_a_spreadsheet_is_dropped_corrected_imported_and_exported(page, person, site):
    await open_signed_in(page, person, "admin/settings/transfer")
    await expect(page.get_by_text("Drop a file here")).to_be_visible()
    await check_screen(page, "transfer")
    dragged = await page.evaluate_handle(
        """(text) => {
            const drag = new DataTransfer();
            drag.items.add(new File([text], "links.csv"));
            return drag;
        }""",
        SHEET,
    )
    await page.get_by_text("Drop a file here").dispatch_event("drop", {"dataTransfer": dragged})

    await expect(page.get_by_role("alert")).to_contain_text("“Kürzel” might")
    await expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    await check_screen(page, "import-question")
    await page.get_by_label("Meaning of Kürzel").select_option(label="Alias")
    await page.get_by_label("01/02/2025 means").select_option(label="1 February")
    await expect(page.get_by_role("region", name="Preview")).to_contain_text("Feb 1, 2024")
    await expect(page.get_by_role("region", name="Refused rows")).to_contain_text("“rest” is reserved")
    await check_screen(page, "import-preview")
    assert site.http.head("/moved-in").status_code == 404

    await page.get_by_role("button", name="Import", exact=True).click()
    await expect(page.get_by_role("region", name="Imported")).to_contain_text("Added2")
    assert '"5","“rest” is reserved' in await downloaded(page, "Download refused rows")

    await page.get_by_role("link", name="Import another file").click()
    await expect(page.get_by_role("list", name="Imports")).to_contain_text("2 added · 1 refused")
    links = json.loads(await downloaded(page, "Download JSON"))["links"]
    assert [(link["slug"], link["clicks"]) for link in links] == [("moved-in", 1500), ("moved-in-too", 7)]

    sharex = json.loads(await downloaded(page, "ShareX configuration"))
    body = sharex["Data"].replace("{input}", "https://example.com/screenshot")
    answer = site.http.post(sharex["RequestURL"], content=body, headers=sharex["Headers"]).json()
    short_url = answer[sharex["URL"].removeprefix("{json:").removesuffix("}")]
    assert site.http.head(short_url).headers["location"] == "https://example.com/screenshot"


@pytest.fixture
def receiver():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.received.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.status = [], 503
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


async def test_a_webhook_is_added_and_a_failed_delivery_is_sent_again(page, person, receiver):
    await open_signed_in(page, person, "admin/settings/webhooks")
    await page.get_by_role("button", name="New webhook").click()
    await page.get_by_label("URL").fill("ftp://example.com/")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog")).to_contain_text("not allowed")
    await check_screen(page, "webhook-new")
    await page.get_by_label("URL").fill(f"http://127.0.0.1:{receiver.server_port}/hooks")
    await page.keyboard.press("Enter")
    secret = await page.get_by_role("figure", name="Secret").locator("pre").inner_text()
    await page.get_by_role("button", name="Done").click()

    person.create_link(slug="hooked")
    deliveries = page.get_by_role("list", name="Deliveries")
    await expect(deliveries).to_contain_text("It answered 503.")
    await check_screen(page, "webhooks")
    receiver.status = 200
    await page.get_by_role("button", name="Send link.created again").click()
    await expect(deliveries).to_contain_text("Delivered")
    assert Webhook(secret).verify(*receiver.received[-1])["data"]["link"]["slug"] == "hooked"
    await page.get_by_role("button", name="link.created", exact=True).click()
    await expect(page.get_by_role("figure", name="Body")).to_contain_text('"slug": "hooked"')
