from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.steps import PLAIN_HOST, choose, rows, shorten

EXAMPLES = sorted((Path(__file__).parents[2] / "frontend/src/features/playground/examples").glob("*.graphql"))


def test_every_example_runs_without_an_error(person):
    assert EXAMPLES
    for example in EXAMPLES:
        answer = person.graphql(example.read_text())
        assert not (answer or {}).get("userErrors"), example.name


@pytest.mark.needs("chromium")
@pytest.mark.own_server(base_url=f"http://{PLAIN_HOST}:{{port}}/s")
async def test_the_playground_runs_an_example_as_the_signed_in_person(app, person):
    await shorten(app, "https://example.com/found")
    await expect(rows(app)).to_have_count(1)
    async with app.expect_worker():
        await choose(app, "Your menu", "API playground")
    await expect(app.get_by_text(f"Requests run as {person.email}")).to_be_visible()
    await expect(app.locator(".graphiql-tab")).to_have_count(len(EXAMPLES))
    await app.get_by_role("button", name="Run operation").click()
    await expect(app.get_by_label("Result Window")).to_contain_text("https://example.com/found")


@pytest.mark.needs("chromium")
async def test_the_playground_explains_the_header_to_someone_signed_out(page):
    await page.goto("graphql")
    await expect(page.get_by_text('{"Authorization": "Bearer YOUR_KEY"}')).to_be_visible()
    await expect(page.get_by_text("Your newest links")).to_be_visible()
