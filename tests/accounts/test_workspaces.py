import asyncio
from dataclasses import replace

from tests.support.site import PASSWORD, refusal
from tests.support.teams import Name, add_member, attempt, code_of, do, key_of, mutation

CREATE = mutation("linkCreate", input={"destination": "https://example.com/"})
LIST = "{ links { nodes { slug } } }"
IN_WORKSPACE = "accessToken viewer { workspace { id name } }"


async def test_a_new_role_or_a_removal_holds_from_the_next_request_and_links_stay(site, boss, launch):
    other_node = await launch()
    person = await add_member(boss, "editor")
    callers = [person.on(other_node), (await key_of(person)).on(other_node)]
    link = await callers[1].create(slug="theirs")
    them = {"userId": person.actor.user_id}

    await do(boss, "memberRoleChange", **them, role=Name("VIEWER"))

    assert [await code_of(caller, CREATE) for caller in callers] == ["FORBIDDEN"] * 2
    assert (await person.error(CREATE))["message"] == "You may not change links as a viewer."
    assert [await code_of(caller, LIST) for caller in callers] == [None] * 2

    await do(boss, "memberRemove", **them)

    assert [await code_of(caller, LIST) for caller in callers] == ["UNAUTHENTICATED"] * 2
    assert (await site.visit("/theirs")).status_code == 302
    assert (await boss.update(link, title="Ours now"))["title"] == "Ours now"
    events = await boss.graphql("{ auditEvents(first: 2) { nodes { action by subject address } } }")
    assert [tuple(event.values()) for event in events["nodes"]] == [
        ("MEMBER_REMOVED", boss.email, person.email, None),
        ("ROLE_CHANGED", boss.email, f"{person.email}, from editor to viewer", None),
    ]


async def test_the_last_owner_stays_even_when_two_step_down_together(boss):
    me = {"userId": boss.actor.user_id}
    for field, arguments in [
        ("workspaceLeave", {}),
        ("memberRemove", me),
        ("memberRoleChange", {**me, "role": Name("EDITOR")}),
    ]:
        assert refusal(await attempt(boss, field, **arguments)) == (None, "INVALID")
    partner = await add_member(boss, "owner")

    results = await asyncio.gather(attempt(boss, "workspaceLeave"), attempt(partner, "workspaceLeave"))

    assert sorted(len(result["userErrors"]) for result in results) == [0, 1]


async def test_each_tab_keeps_its_own_workspace_until_it_is_gone(site, owner):
    await owner.create(slug="first")
    tab = await owner.signed_in()
    made = await do(tab, "workspaceCreate", IN_WORKSPACE, input={"name": " Team\n two "})
    other_tab, second = replace(tab, token=made["accessToken"]), made["viewer"]["workspace"]

    async def refreshed_into(**wanted):
        return (await do(site, "sessionRefresh", IN_WORKSPACE, **wanted))["viewer"]["workspace"]["name"]

    assert await tab.graphql(LIST) == {"nodes": [{"slug": "first"}]}
    assert await other_tab.graphql(LIST) == {"nodes": []}
    assert await refreshed_into(workspaceId=owner.actor.workspace_id) == "owner"
    assert await refreshed_into() == "Team two"
    assert refusal(await attempt(tab, "workspaceDelete")) == (None, "INVALID")

    await do(other_tab, "workspaceDelete")

    assert await refreshed_into(workspaceId=second["id"]) == "owner"


async def test_nobody_switches_into_a_workspace_that_is_not_theirs(site, owner):
    stranger = await (await site.add_user("stranger@example.com")).signed_in()
    theirs = owner.actor.workspace_id

    assert refusal(await attempt(stranger, "workspaceSwitch", id=theirs)) == ("id", "NOT_FOUND")
    refreshed = await do(site, "sessionRefresh", IN_WORKSPACE, workspaceId=theirs)
    assert refreshed["viewer"]["workspace"]["name"] == "stranger"


async def test_someone_who_leaves_their_last_workspace_gets_a_new_one(site, boss):
    await add_member(boss, "owner")
    await do(boss, "workspaceLeave")

    session = await do(site, "sessionCreate", IN_WORKSPACE, input={"email": boss.email, "password": PASSWORD})

    assert session["viewer"]["workspace"]["id"] != str(boss.actor.workspace_id)


async def test_a_workspace_is_renamed_and_moved_to_a_real_time_zone(owner):
    changes = {"name": "Press", "timeZone": "Asia/Kathmandu"}

    assert (await do(owner, "workspaceUpdate", "workspace { name timeZone }", input=changes))[
        "workspace"
    ] == changes
    assert refusal(await attempt(owner, "workspaceUpdate", input={"timeZone": "../etc"})) == (
        "timeZone",
        "INVALID",
    )
    assert refusal(await attempt(owner, "workspaceUpdate", input={"name": " "})) == ("name", "INVALID")
