import pytest
from playwright.async_api import expect

from tests.browser.looks import check_screen
from tests.support.processes import wait_until


@pytest.mark.parametrize("script", [True, False], ids=["with JavaScript", "without"])
async def test_a_visitor_gets_through_a_password_and_a_button(
    new_page, person, destination, problems, script
):
    page = await new_page(java_script_enabled=script)
    locked = person.create_link(f"{destination}/locked", password="open sesame", forwardQuery=True)
    once = person.create_link(f"{destination}/once", maxClicks=1)

    async def look(name):
        if script:  # axe-core is a script itself
            await check_screen(page, f"visitor-{name}")

    await page.goto(f"{locked['shortUrl']}?qr&from=poster")
    await look("unlock")
    await page.get_by_label("Password").fill("wrong")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_have_text("That password is not right.")
    await look("unlock-wrong")
    await page.get_by_label("Password").fill("open sesame")
    await page.get_by_role("button", name="Unlock").click()
    await expect(page).to_have_url(f"{destination}/locked?from=poster")

    await page.goto(once["shortUrl"])
    await look("button")
    await page.get_by_role("button", name="Open the link").click()
    await expect(page).to_have_url(f"{destination}/once")
    await page.goto(once["shortUrl"])
    await expect(page.get_by_role("heading")).to_have_text("This link has been used up")
    await look("gone")

    assert [("401" in problem, "410" in problem) for problem in problems] == [(True, False), (False, True)]
    problems.clear()


async def test_a_preview_leads_on_to_the_destination(page, person, destination, problems):
    url = f"{destination}/{'a-long-path/' * 12}?utm_source=newsletter"
    link = person.create_link(url)

    await page.goto(f"{link['shortUrl']}+")
    await expect(page.get_by_text(url)).to_be_visible()
    await check_screen(page, "visitor-preview")
    await page.get_by_role("link", name="Continue").click()
    await expect(page).to_have_url(url)

    await page.goto("no-such-link+")
    await check_screen(page, "visitor-not-found")
    assert "404" in problems.pop()


async def test_a_browser_remembers_no_redirect(page, person, destination):
    link = person.create_link(f"{destination}/old")
    edit = """mutation($id: ID!, $url: String) {
      linkUpdate(id: $id, input: { destination: $url }) { link { id } }
    }"""

    for _ in range(2):
        await page.goto(link["shortUrl"])
    person.graphql(edit, id=link["id"], url=f"{destination}/new")
    await page.goto(link["shortUrl"])

    await expect(page).to_have_url(f"{destination}/new")
    count = "query($id: ID!) { linkById(id: $id) { clicks } }"
    wait_until(lambda: person.graphql(count, id=link["id"]) == {"clicks": 3}, "three clicks")
