from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.browser.conftest import make_node
from tests.browser.looks import check_screen
from tests.browser.steps import choose
from tests.support.mail import mail_server
from tests.support.node import PASSWORD
from tests.support.peers import OpenIdProvider

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def site(tmp_path, peers):
    """Open to anyone, with mail and single sign-on."""
    with mail_server() as mailbox, closing(OpenIdProvider(peers)) as provider:
        settings = {
            **mailbox.settings,
            "sign_up": "open",
            "oidc_issuer": provider.url,
            "oidc_client_id": "waypost",
            "oidc_client_secret": provider.SECRET,
            "oidc_name": "Example ID",
        }
        node = make_node(tmp_path, **{f"WAYPOST_{name.upper()}": value for name, value in settings.items()})
        node.mailbox, provider.redirect_uri = mailbox, f"{node.base_url}/-/oidc/callback"
        provider.start()
        with node:
            yield node


async def test_someone_signs_up_resets_their_password_and_then_uses_single_sign_on(page, site, person):
    async def go_by_mail():
        await page.get_by_role("button", name="Send the link").wait_for()
        await page.get_by_label("Email").fill("nina@example.com")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("status")).to_contain_text("on its way")
        await page.goto(await site.mailbox.next_link("nina@example.com"))
        await page.get_by_label("New password").fill(PASSWORD)
        await page.keyboard.press("Enter")
        await choose(page, "Your menu", "Sign out")

    await page.goto("admin")
    await expect(page.get_by_role("link", name="Continue with Example ID")).to_be_visible()
    await check_screen(page, "sign-in")
    await page.get_by_role("link", name="Create an account").click()
    await go_by_mail()
    await page.get_by_role("link", name="Forgot your password?").click()
    await go_by_mail()

    await expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    await page.goto("admin/settings/account")
    await page.set_extra_http_headers({"X-Person": "nina|nina@example.com|false"})
    await page.get_by_role("link", name="Continue with Example ID").click()
    await expect(page.get_by_role("alert")).to_contain_text("has not verified")
    await page.context.clear_cookies()
    await page.set_extra_http_headers({"X-Person": "nina|nina@example.com|true"})
    await page.get_by_role("link", name="Continue with Example ID").click()

    await expect(page.get_by_text("nina@example.com, with single sign-on")).to_be_visible()
