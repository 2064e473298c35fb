import pytest
from playwright.async_api import expect

from tests.browser.looks import check_screen
from tests.browser.people import add_person
from tests.browser.steps import choose
from tests.support.node import PASSWORD

pytestmark = pytest.mark.needs("chromium")

DETAILS = "<script>alert(1)</script> It asks for my card number."


async def test_a_reported_link_is_banned_its_host_blocked_and_its_maker_suspended(app, site, new_page):
    maker = add_person(site)
    prize, gift = (maker.create_link(f"https://{name}.phish.example/claim") for name in ("prize", "gift"))
    visitor = await new_page()
    await visitor.goto(f"{prize['shortUrl']}+")
    await visitor.get_by_role("link", name="Report this link").click()
    await visitor.get_by_label("Details").fill(DETAILS)
    await check_screen(visitor, "report")
    await visitor.get_by_role("button", name="Send the report").click()
    await expect(visitor.get_by_role("heading", name="Thank you")).to_be_visible()

    await app.goto("admin/server/reports")
    await expect(app.get_by_text(DETAILS)).to_be_visible()
    await check_screen(app, "reports")
    await app.get_by_role("button", name="Ban", exact=True).click()
    await app.get_by_role("button", name="Ban the link").click()
    await expect(app.get_by_text("Nothing to review")).to_be_visible()
    assert site.http.get(f"/{prize['slug']}").status_code == 410

    await app.get_by_role("link", name="Blocklist").click()
    await app.get_by_role("button", name="Block hosts").click()
    await app.get_by_role("textbox", name="Hosts").fill("phish.example")
    await app.get_by_role("button", name="Block", exact=True).click()
    await expect(app.get_by_role("list", name="Blocked hosts")).to_contain_text("1 link banned")
    await check_screen(app, "blocklist")
    assert site.http.get(f"/{gift['slug']}").status_code == 410

    await app.get_by_role("link", name="Users").click()
    await choose(app, f"Actions for {maker.email}", "See their links")
    await expect(app.get_by_role("list", name="All links").get_by_role("listitem")).to_have_count(2)
    await check_screen(app, "all-links")
    await choose(app, gift["slug"], "Suspend its maker")
    await app.get_by_role("button", name="Suspend", exact=True).click()
    await expect(app.get_by_role("dialog")).to_have_count(0)

    await app.get_by_role("link", name="Server audit log").click()
    await app.get_by_role("searchbox").fill(maker.email)
    await expect(app.get_by_role("list", name="Events").get_by_role("listitem")).to_contain_text(
        ["User suspended"]
    )
    await check_screen(app, "server-audit")


async def test_an_admin_creates_a_user_who_chooses_a_password(app, new_page):
    await app.goto("admin/server/users")
    await app.get_by_role("button", name="New user").click()
    await app.get_by_role("textbox", name="Email").fill("newcomer@example.com")
    await app.keyboard.press("Enter")
    link = await app.get_by_role("figure", name="Password link").locator("pre").inner_text()
    await app.get_by_role("button", name="Done").click()
    await expect(app.get_by_role("list", name="Users")).to_contain_text("newcomer@example.com")
    await check_screen(app, "users")
    await app.get_by_role("link", name="Workspaces").click()
    await expect(app.get_by_text("Owned by newcomer@example.com")).to_be_visible()
    await check_screen(app, "workspaces")

    newcomer = await new_page()
    await newcomer.goto(link)
    await newcomer.get_by_label("New password").fill(PASSWORD)
    await newcomer.keyboard.press("Enter")

    await expect(newcomer.get_by_role("button", name="Workspace: newcomer")).to_be_visible()
