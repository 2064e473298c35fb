import shlex

import pytest
from playwright.async_api import expect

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
    await app.goto("admin/settings/account")
    await app.get_by_role("button", name="New key").click()
    await app.get_by_label("Name").fill("Deploys")
    await app.keyboard.press("Enter")
    line = await app.get_by_role("figure", name="Shorten a URL").locator("pre").inner_text()
    _, url, _, authorization, _, content_type, _, body = shlex.split(line.replace("\\\n", ""))
    headers = dict(header.split(": ") for header in (authorization, content_type))
    assert "short_url" in site.http.post(url, headers=headers, content=body).json()

    await app.get_by_role("button", name="Done").click()
    await expect(app.get_by_text(authorization.split()[-1])).to_have_count(0)
    await app.get_by_role("button", name="Revoke Deploys").click()
    await app.get_by_role("button", name="Revoke", exact=True).click()
    await expect(app.get_by_text("Deploys")).to_have_count(0)
    assert site.http.post(url, headers=headers, content=body).status_code == 401
