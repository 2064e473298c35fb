import pytest
from playwright.async_api import expect

from tests.browser.looks import check_screen
from tests.browser.steps import rows, shorten

pytestmark = pytest.mark.needs("chromium")


async def go(page, area, screen):
    await page.get_by_role("navigation", name="Main").get_by_role("link", name=area).press("Enter")
    await page.get_by_role("navigation", name=area).get_by_role("link", name=screen).press("Enter")
    await expect(page.get_by_role("heading", name=screen, level=1)).to_be_visible()


async def test_a_workspace_gets_its_zone_checks_tags_and_a_domain(app, site, person):
    await go(app, "Settings", "General")
    await app.get_by_role("combobox", name="Time zone").fill("Tokyo")
    await app.get_by_role("option", name="Asia/Tokyo").click()
    await app.get_by_role("button", name="Save").click()
    await expect(app.get_by_text("Workspace saved.")).to_be_visible()
    await app.get_by_role("switch").press("Space")
    await expect(app.get_by_text("Scheduled checks are on.")).to_be_visible()
    assert person.graphql("{ viewer { workspace { timeZone } } }") == {
        "workspace": {"timeZone": "Asia/Tokyo"}
    }
    assert person.graphql("{ linkChecksEnabled }") is True
    await check_screen(app, "settings-general")
    await app.get_by_role("switch").press("Space")

    link = person.create_link(tags=["sprng", "old " * 24])
    await go(app, "Settings", "Tags")
    await app.get_by_role("button", name="Rename sprng").press("Enter")
    await app.get_by_role("dialog").get_by_label("Name").fill("spring")
    await app.keyboard.press("Enter")
    await expect(app.get_by_role("button", name="Rename spring")).to_be_focused()
    await check_screen(app, "settings-tags")
    await app.get_by_role("button", name="Delete old").press("Enter")
    await app.get_by_role("button", name="Delete", exact=True).press("Enter")
    await expect(app.get_by_role("list", name="Tags").get_by_role("listitem")).to_have_count(1)
    assert person.graphql("query($id: ID!) { linkById(id: $id) { tags } }", id=link["id"])["tags"] == [
        "spring"
    ]

    await go(app, "Settings", "Domains")
    await app.get_by_role("button", name="Add a domain").press("Enter")
    await app.get_by_label("Host").fill("own.example")
    await app.keyboard.press("Enter")
    card = app.get_by_role("region", name="own.example")
    await card.get_by_role("button", name="Redirects").press("Enter")
    await app.get_by_label("Bare address").fill("https://example.com/home")
    await app.keyboard.press("Enter")
    await expect(card).to_contain_text("example.com/home")
    await check_screen(app, "settings-domains")

    await app.get_by_role("link", name="Links", exact=True).press("Enter")
    await app.get_by_label("Domain").select_option("own.example")
    await shorten(app, "https://example.com/ours", alias="ours")
    await expect(rows(app).first).to_contain_text("own.example")
    answers = [site.http.get(path, headers={"Host": "own.example"}) for path in ("/", "/ours")]
    assert [one.headers["Location"] for one in answers] == [
        "https://example.com/home",
        "https://example.com/ours",
    ]

    await go(app, "Server", "Domains")
    await card.get_by_role("button", name="Take it from").press("Enter")
    await expect(card.get_by_role("button", name="Take it from")).to_have_count(0)
    assert len(person.graphql("{ domains { id } }")) == 1
    await card.get_by_role("combobox").click()
    await app.get_by_role("option", name=person.email).click()
    await expect(card.get_by_role("button", name="Take it from")).to_be_visible()
    await check_screen(app, "server-domains")
    await card.get_by_role("button", name="Remove").press("Enter")
    await app.get_by_role("dialog").get_by_role("button", name="Remove").press("Enter")
    await expect(app.get_by_role("dialog")).to_contain_text("still has links")


async def test_the_bookmarklet_opens_the_editor_on_the_page_being_read(app, destination):
    await go(app, "Settings", "Bookmarklet")
    await check_screen(app, "settings-bookmarklet")
    script = await app.get_by_role("link", name="Shorten with Waypost").get_attribute("href")
    await app.goto(f"{destination}/story?a=1&b=2#end")
    async with app.context.expect_page() as opened:
        await app.evaluate(script.removeprefix("javascript:"))
    editor = await opened.value
    await expect(editor.get_by_label("Destination")).to_have_value(f"{destination}/story?a=1&b=2#end")
    await expect(editor.get_by_label("Title", exact=True)).to_have_value("The arrivals hall")


@pytest.mark.own_server(WAYPOST_TRUSTED_PROXIES="192.0.2.0/24")
async def test_the_status_page_names_the_setting_for_an_untrusted_proxy(app):
    await go(app, "Server", "Status")
    await expect(app.get_by_role("region", name="Database")).to_contain_text("Working")
    await expect(app.get_by_role("region", name="Redis")).to_contain_text("Not used")
    await expect(app.get_by_text("WAYPOST_TRUSTED_PROXIES")).to_have_count(0)
    await app.set_extra_http_headers({"X-Forwarded-For": "203.0.113.9"})
    await expect(app.get_by_text("WAYPOST_TRUSTED_PROXIES=127.0.0.1")).to_be_visible()
    await check_screen(app, "server-status")
