from tests.support.site import eventually, refusal
from tests.support.teams import Name, add_member, attempt, code_of, do, mutation
from waypost.moderation import bans


async def statuses(site, *slugs):
    return [(await site.visit(f"/{slug}")).status_code for slug in slugs]


async def test_a_ban_stops_redirects_on_every_node_and_its_owner_cannot_lift_it(site, owner, admin, launch):
    other_node = await launch()
    link = await owner.create("https://example.com/bad", slug="bad", fallbackUrl="https://example.com/also")
    assert await statuses(site, "bad") + await statuses(other_node, "bad") == [302, 302]

    await do(admin, "linkBan", id=link["id"], reason="Phishing")

    async def has_stopped():
        return await statuses(other_node, "bad") == [410]

    assert await statuses(site, "bad") == [410]
    await eventually(has_stopped)
    await owner.try_update(link, destination="https://example.com/good", paused=False)
    await owner.try_delete(link)
    await attempt(owner, "linkRestore", id=link["id"])
    assert await statuses(site, "bad") == [410]
    [event] = (await owner.graphql("{ auditEvents(first: 1) { nodes { action subject } } }"))["nodes"]
    assert event == {"action": "LINK_BANNED", "subject": f"{link['shortUrl']}: Phishing"}

    await do(admin, "linkUnban", id=link["id"])

    assert await statuses(site, "bad") == [302]


async def test_suspension_shuts_a_user_out_and_bans_their_links_until_it_ends(
    site, owner, admin, monkeypatch
):
    monkeypatch.setattr(bans, "BATCH", 2)
    links = [await owner.create(slug=slug) for slug in "abc"]
    await (await add_member(owner, "editor")).create(slug="colleagues")
    await do(admin, "linkBan", id=links[0]["id"])
    session, them = await owner.signed_in(), {"id": owner.actor.user_id}

    await do(admin, "userSuspend", **them)

    assert await statuses(site, "a", "b", "c", "colleagues") == [410, 410, 410, 302]
    assert [await code_of(caller, "{ viewer { id } }") for caller in (owner, session)] == [
        "UNAUTHENTICATED"
    ] * 2
    assert (await owner.signed_in()).token is None

    await do(admin, "userReinstate", **them)

    assert await statuses(site, "a", "b", "c") == [410, 302, 302]
    assert [await code_of(caller, "{ viewer { id } }") for caller in (owner, session)] == [
        None,
        "UNAUTHENTICATED",
    ]
    await do(admin, "userSuspend", **them, banLinks=False)
    assert await statuses(site, "b") == [302]
    assert refusal(await attempt(admin, "userSuspend", id=admin.actor.user_id)) == ("id", "INVALID")


async def test_admins_find_any_link_by_its_address_its_maker_or_its_words(site, owner, admin):
    link = await owner.create("https://example.com/Prize", slug="win")
    await admin.create(slug="other")
    query = """query($search: String) {
        adminLinks(search: $search) { nodes { id workspaceName creator { email } } }
    }"""

    for search in (link["shortUrl"], f"{link['shortUrl']}+", owner.email, "prize"):
        found = await admin.graphql(query, search=search)
        assert found["nodes"] == [
            {"id": link["id"], "workspaceName": "owner", "creator": {"email": owner.email}}
        ]


async def test_anyone_reports_a_link_a_few_times_and_an_admin_settles_it(site, owner, admin):
    first, second = await owner.create(slug="a"), await owner.create(slug="b")
    queue = "{ abuseReports { nodes { id details link { id } } } }"

    def report(url, details=""):
        return mutation("abuseReportCreate", input={"url": url, "reason": Name("SPAM"), "details": details})

    assert refusal(await site.graphql(report("https://example.com/a"))) == ("url", "NOT_FOUND")
    await site.graphql(report(f"{site.url}/unlock/b?x=1", "<b>fake</b>"))
    answers = [await site.graphql(report(first["shortUrl"])) for _ in range(9)]
    assert [len(answer["userErrors"]) for answer in answers] == [0] * 8 + [1]
    assert await statuses(site, "a") == [302]

    await do(admin, "linkBan", id=first["id"])

    [left] = (await admin.graphql(queue))["nodes"]
    assert (left["link"]["id"], left["details"]) == (second["id"], "<b>fake</b>")
    await do(admin, "abuseReportDismiss", id=left["id"])
    assert await admin.graphql(queue) == {"nodes": []}
    assert await statuses(site, "a", "b") == [410, 302]
