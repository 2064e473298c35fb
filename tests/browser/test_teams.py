import pytest
from playwright.async_api import expect

from tests.browser.looks import check_screen
from tests.browser.steps import choose
from tests.support.node import PASSWORD

pytestmark = pytest.mark.needs("chromium")

NAME = "<img src=x onerror=alert(1)> Press"


async def test_a_colleague_is_invited_to_a_new_workspace_demoted_and_removed(app, new_page):
    await app.goto("admin/settings/members")
    await choose(app, "Workspace:", "New workspace")
    await app.get_by_label("Name").fill(NAME)
    await app.keyboard.press("Enter")
    await expect(app.get_by_role("button", name=f"Workspace: {NAME}")).to_be_visible()
    await app.get_by_role("button", name="Invite").click()
    await app.get_by_label("Email").fill("colleague@example.com")
    await check_screen(app, "invite")
    await app.get_by_label("Email").press("Enter")
    link = await app.get_by_role("figure", name="Invitation link").locator("pre").inner_text()
    await app.get_by_role("button", name="Done").click()
    await expect(app.get_by_role("list", name="Invitations")).to_contain_text("colleague@example.com")

    colleague = await new_page()
    await colleague.goto(link)
    await expect(colleague.get_by_role("heading", name=f"Join {NAME}")).to_be_visible()
    await check_screen(colleague, "invitation")
    await colleague.get_by_label("New password").fill(PASSWORD)
    await colleague.keyboard.press("Enter")
    await expect(colleague.get_by_role("button", name=f"Workspace: {NAME}")).to_be_visible()
    assert "token" not in colleague.url

    await app.reload()
    await app.get_by_label("Role of colleague@example.com").select_option("Viewer")
    await expect(app.get_by_text("Viewer from now on")).to_be_visible()
    await check_screen(app, "members")
    await app.get_by_role("button", name="Remove colleague@example.com").click()
    await app.get_by_role("button", name="Remove", exact=True).click()

    await expect(colleague.get_by_role("button", name="Workspace: colleague")).to_be_visible()
    await app.get_by_role("link", name="Audit log").click()
    await expect(app.get_by_role("list", name="Events")).to_contain_text("from editor to viewer")
    await check_screen(app, "audit")
    await choose(app, "Workspace:", "person")
    await expect(app.get_by_role("list", name="Events")).not_to_contain_text("colleague")


async def test_a_page_on_another_origin_can_do_nothing_with_the_cookie(app, site, destination, problems):
    """The other page is on the same host, so SameSite does not stop the cookie from being sent."""
    other = await app.context.new_page()
    await other.goto(destination)

    closed_with = await other.evaluate(
        """async (url) => {
            const body = JSON.stringify({ query: "mutation { sessionDelete { __typename } }" });
            const post = { method: "POST", credentials: "include", body };
            await fetch(url, { ...post, mode: "no-cors" });
            await fetch(url, { ...post, headers: { "Content-Type": "application/json" } }).catch(() => {});
            const socket = new WebSocket(url.replace("http", "ws"), "graphql-transport-ws");
            socket.onopen = () => socket.send(JSON.stringify({ type: "connection_init" }));
            return new Promise((done) => {
                socket.onclose = socket.onmessage = (event) => done(event.code);
            });
        }""",
        f"{site.base_url}/graphql",
    )

    assert closed_with == 4403
    assert any("CORS" in problem for problem in problems)
    problems.clear()
    await app.reload()
    await expect(app.get_by_role("navigation", name="Main")).to_be_visible()
