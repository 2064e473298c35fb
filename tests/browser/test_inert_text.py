import pytest
from playwright.async_api import expect

from tests.browser.reports import clicks, record

pytestmark = pytest.mark.needs("chromium")

MARKUP = '"><img id=planted src=x onerror=alert(1)>'


async def test_what_people_and_visitors_write_is_shown_as_text(app, person):
    card = {"title": MARKUP, "description": MARKUP}
    link = person.create_link(title=MARKUP, notes=MARKUP, tags=[MARKUP], card=card)
    record(person, clicks(1, link, 0, referrer=f"https://example.org/{MARKUP}", query=f"utm_source={MARKUP}"))
    person.graphql(
        "mutation($name: String) { workspaceUpdate(input: {name: $name}) { __typename } }", name=MARKUP
    )

    for path in ("admin", "admin/analytics", "admin/settings/audit"):
        await app.goto(path)
        await expect(app.get_by_role("main").get_by_text(MARKUP).first).to_be_visible()
        await expect(app.locator("#planted")).to_have_count(0)

    await app.goto(f"{link['slug']}+")
    await expect(app.locator("meta[property='og:title']")).to_have_attribute("content", MARKUP)
    await expect(app.locator("#planted")).to_have_count(0)
