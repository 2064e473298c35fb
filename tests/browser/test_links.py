import pytest
from playwright.async_api import expect

from tests.browser.steps import choose, paste, rows, shorten

pytestmark = pytest.mark.needs("chromium")


async def test_a_refused_link_keeps_what_was_typed_and_marks_the_field(app, site, person):
    person.create_link(destination="https://example.com/a", slug="taken")
    await shorten(app, "https://example.com/b", alias="taken")
    await expect(app.get_by_label("Alias")).to_have_attribute("aria-invalid", "true")
    await expect(app.get_by_label("Alias")).to_be_focused()
    await expect(app.get_by_label("Long URL")).to_have_value("https://example.com/b")

    await shorten(app, "ftp://example.com/file")
    await expect(app.get_by_label("Long URL")).to_have_attribute("aria-invalid", "true")


async def test_a_link_is_copied_edited_and_deleted(app, site, person):
    link = person.create_link(destination="https://example.com/old", slug="docs")
    await app.get_by_role("button", name="Copy docs").click()
    await expect(app.get_by_role("button", name="Copied")).to_be_visible()
    assert await paste(app) == link["shortUrl"]

    await choose(app, "Actions for docs", "Edit")
    await expect(app.get_by_label("Destination")).to_be_focused()
    await app.get_by_label("Destination").fill("https://example.com/new")
    await app.get_by_label("Title").fill("<b>Manual</b>")
    await app.keyboard.press("Enter")
    await expect(rows(app)).to_contain_text(["example.com/new"])
    await expect(rows(app)).to_contain_text(["<b>Manual</b>"])
    await expect(app.get_by_role("button", name="Actions for docs")).to_be_focused()
    assert site.http.get("/docs").headers["Location"] == "https://example.com/new"

    await choose(app, "Actions for docs", "Delete")
    await app.get_by_role("button", name="Delete", exact=True).click()
    await expect(app.get_by_text("No links yet")).to_be_visible()
    assert site.http.get("/docs").status_code == 410


async def test_paging_and_search_survive_a_reload(app, site, person):
    for number in range(100, 155):
        person.create_link(destination="https://example.com/", slug=f"n{number}")
    await expect(rows(app).first).to_contain_text("n154")
    for button, first in [("Older", "n129"), ("Older", "n104"), ("Newer", "n129")]:
        await app.get_by_role("button", name=button).click()
        await expect(rows(app).first).to_contain_text(first)
        await app.reload()
        await expect(rows(app).first).to_contain_text(first)

    search = app.get_by_role("searchbox")
    await search.press_sequentially("153")
    await expect(rows(app)).to_have_count(1)
    await app.reload()
    await expect(search).to_have_value("153")
    await expect(rows(app)).to_contain_text(["n153"])
    await search.fill("nothing like it")
    await expect(app.get_by_text("No links match")).to_be_visible()


@pytest.mark.own_server
async def test_the_list_stays_through_an_outage_and_recovers(app, site, problems):
    await shorten(app, "https://example.com/", alias="kept")
    await expect(rows(app)).to_have_count(1)
    site.stop()
    await expect(app.get_by_role("alert")).to_contain_text("could not be reached")
    await expect(rows(app)).to_have_count(1)
    site.start()
    await expect(app.get_by_role("alert")).to_have_count(0)
    problems[:] = [problem for problem in problems if "net::ERR_" not in problem]
