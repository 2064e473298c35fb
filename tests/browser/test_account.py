import io
import shlex

import pyotp
import pytest
import zxingcpp
from PIL import Image
from playwright.async_api import expect

from tests.browser.looks import check_screen
from tests.browser.steps import choose, rows, sign_in
from tests.support.node import PASSWORD

pytestmark = pytest.mark.needs("chromium")


async def test_signing_out_lasts_and_signing_in_returns_to_the_deep_link(app, person):
    await choose(app, "Your menu", "Sign out")
    await expect(app.get_by_role("heading", name="Sign in")).to_be_visible()
    await app.goto("admin/settings/account")
    await sign_in(app, person.email, "not the password")
    await expect(app.get_by_role("alert").or_(app.locator("[aria-invalid=true]"))).to_be_visible()
    await sign_in(app, person.email)
    await expect(app.get_by_role("heading", name="Account")).to_be_visible()


async def test_typed_work_survives_the_end_of_the_session(app, person):
    await app.get_by_label("Long URL").fill("https://example.com/half-typed")
    other_tab = await app.context.new_page()
    await other_tab.goto("admin")
    await choose(other_tab, "Your menu", "Sign out")

    await expect(app.get_by_role("dialog", name="Your session has ended")).to_be_visible()
    await sign_in(app, person.email)
    await app.get_by_role("button", name="Shorten").click()
    await expect(rows(app)).to_contain_text(["example.com/half-typed"])


async def test_a_changed_password_is_the_one_that_signs_in(app, person):
    await app.goto("admin/settings/account")
    await app.get_by_label("Current password").fill(PASSWORD)
    await app.get_by_label("New password").fill("another long passphrase")
    await app.keyboard.press("Enter")
    await expect(app.get_by_text("Password changed.")).to_be_visible()
    await app.reload()
    await choose(app, "Your menu", "Sign out")
    await sign_in(app, person.email, "another long passphrase")
    await expect(app.get_by_role("heading", name="Account")).to_be_visible()


async def test_a_key_is_shown_once_with_a_curl_line_that_works_until_it_is_revoked(app, site):
    await app.goto("admin/settings/keys")
    await app.get_by_role("button", name="New key").click()
    await app.get_by_label("Name").fill("Deploys")
    await app.get_by_label("Read analytics").uncheck()
    await app.get_by_label("Expires").select_option("In 30 days")
    await check_screen(app, "new-key")
    await app.get_by_label("Name").focus()
    await app.keyboard.press("Enter")
    line = await app.get_by_role("figure", name="Shorten a URL").locator("pre").inner_text()
    _, url, _, authorization, _, content_type, _, body = shlex.split(line.replace("\\\n", ""))
    headers = dict(header.split(": ") for header in (authorization, content_type))
    assert "short_url" in site.http.post(url, headers=headers, content=body).json()

    await app.get_by_role("button", name="Done").click()
    await expect(app.get_by_text(authorization.split()[-1])).to_have_count(0)
    row = app.get_by_role("listitem").filter(has_text="Deploys")
    await expect(row).to_contain_text("Expires")
    await expect(row).not_to_contain_text("analytics")
    await check_screen(app, "keys")
    await app.get_by_role("button", name="Revoke Deploys").click()
    await app.get_by_role("button", name="Revoke", exact=True).click()
    await expect(app.get_by_text("Deploys")).to_have_count(0)
    assert site.http.post(url, headers=headers, content=body).status_code == 401


async def test_two_factor_is_set_up_from_its_qr_code_and_a_session_is_ended_from_another(
    app, person, new_page
):
    await app.goto("admin/settings/account")
    await app.get_by_role("button", name="Set up").click()
    await app.get_by_label("Your password").fill(PASSWORD)
    await app.keyboard.press("Enter")
    picture = await app.get_by_role("img", name="QR code").screenshot()
    authenticator = pyotp.parse_uri(zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text)
    await check_screen(app, "two-factor")
    await app.get_by_role("textbox", name="Code").fill(authenticator.now())
    await app.keyboard.press("Enter")
    codes = (await app.get_by_role("figure", name="Recovery codes").locator("pre").inner_text()).split()
    await app.get_by_role("button", name="Done").click()

    phone = await new_page()
    await phone.goto("admin")
    await sign_in(phone, person.email)
    await phone.get_by_role("textbox", name="Code").fill(codes[0])
    await check_screen(phone, "code")
    await phone.get_by_role("button", name="Continue").click()
    await expect(phone.get_by_role("navigation", name="Main")).to_be_visible()

    await app.reload()
    await expect(app.get_by_text("9 recovery codes left")).to_be_visible()
    await check_screen(app, "account")
    await app.get_by_role("button", name="End session").click()
    await expect(phone.get_by_role("dialog", name="Your session has ended")).to_be_visible()
