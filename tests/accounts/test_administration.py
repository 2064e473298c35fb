import asyncio
from datetime import timedelta

from tests.support.site import PASSWORD, refusal
from tests.support.teams import add_member, attempt, code_of, do, mutation, token_in
from waypost.core.instants import utc_now
from waypost.db.models.accounts import AuditEvent
from waypost.worker.accounts import JOBS


async def test_an_admin_creates_a_user_who_chooses_their_own_password(site, admin):
    made = await do(admin, "userCreate", "url", email="New@example.com")
    blank = await attempt(site, "sessionCreate", input={"email": "new@example.com", "password": ""})
    assert refusal(blank) == (None, "WRONG_CREDENTIALS")

    session = await do(
        site,
        "passwordReset",
        "viewer { email }",
        input={"token": token_in(made["url"]), "password": PASSWORD},
    )

    assert session["viewer"] == {"email": "new@example.com"}
    assert refusal(await attempt(admin, "userCreate", email="new@example.com")) == ("email", "TAKEN")
    page = await admin.graphql("{ adminUsers(first: 1) { nodes { email } pageInfo { endCursor } } }")
    rest = await admin.graphql(
        "query($after: String) { adminUsers(after: $after) { nodes { email } } }",
        after=page["pageInfo"]["endCursor"],
    )
    assert [user["email"] for user in page["nodes"] + rest["nodes"]] == ["new@example.com", admin.email]
    assert await admin.graphql('{ adminUsers(search: "%") { nodes { email } } }') == {"nodes": []}


async def test_the_last_admin_stays_even_when_two_step_down_together(admin):
    me = {"id": admin.actor.user_id}
    assert refusal(await attempt(admin, "userAdminSet", **me, isAdmin=False)) == ("id", "INVALID")
    assert refusal(await attempt(admin, "userDelete", **me)) == ("id", "INVALID")
    both = [admin, await add_member(admin, "viewer", is_admin=True)]

    results = await asyncio.gather(
        *(attempt(one, "userAdminSet", id=one.actor.user_id, isAdmin=False) for one in both)
    )

    assert sorted(len(result["userErrors"]) for result in results) == [0, 1]
    assert {await code_of(one, "{ adminUsers { nodes { id } } }") for one in both} == {None, "FORBIDDEN"}


async def test_a_deleted_users_links_go_on_and_their_workspace_keeps_an_owner(site, owner, admin):
    await owner.create(slug="kept")
    editor = await add_member(owner, "editor")
    assert refusal(await attempt(admin, "userDelete", id=owner.actor.user_id)) == ("id", "INVALID")

    await do(admin, "workspaceOwnerAppoint", id=owner.actor.workspace_id, email=editor.email)
    await do(admin, "userDelete", id=owner.actor.user_id)

    assert await code_of(owner, "{ viewer { id } }") == "UNAUTHENTICATED"
    assert (await site.visit("/kept")).status_code == 302
    found = await admin.graphql('{ adminWorkspaces(search: "OWN") { nodes { members { email role } } } }')
    assert found == {"nodes": [{"members": [{"email": editor.email, "role": "OWNER"}]}]}


async def test_the_audit_log_has_sign_ins_and_keys_and_forgets_failures_first(site, owner, admin):
    async with site.client(headers={"X-Forwarded-For": "203.0.113.7"}) as client:
        for password in ("a wrong guess", PASSWORD):
            await site.post(
                mutation("sessionCreate", input={"email": owner.email, "password": password}), None, client
            )
    query = '{ adminAuditEvents(search: "owner@") { nodes { action by address } } }'

    assert [tuple(event.values()) for event in (await admin.graphql(query))["nodes"]] == [
        ("SIGNED_IN", owner.email, "203.0.113.7"),
        ("SIGN_IN_FAILED", owner.email, "203.0.113.7"),
        ("USER_CREATED", None, None),
    ]
    assert await owner.graphql("{ auditEvents { nodes { action } } }") == {
        "nodes": [{"action": "KEY_CREATED"}]
    }

    await AuditEvent.all().update(at=utc_now() - timedelta(days=31))
    await JOBS[0].step(site.services)

    assert [event["action"] for event in (await admin.graphql(query))["nodes"]] == [
        "SIGNED_IN",
        "USER_CREATED",
    ]
