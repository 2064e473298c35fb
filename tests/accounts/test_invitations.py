from datetime import timedelta

from tests.support.site import PASSWORD, refusal
from tests.support.teams import Name, add_member, attempt, do, session_of, token_in
from waypost.accounts import invitations

JOINED = "viewer { email role workspace { name } }"


async def invite(owner, email, role="EDITOR"):
    return token_in(
        (await do(owner, "invitationCreate", "url", input={"email": email, "role": Name(role)}))["url"]
    )


async def look(site, token):
    return await site.graphql(
        "query($token: String!) { invitation(token: $token) { email canSignUp } }", token=token
    )


def sign_up(site, token):
    return attempt(site, "invitationSignUp", JOINED, input={"token": token, "password": PASSWORD})


async def test_an_admins_invitation_makes_one_account_once(site, admin):
    token = await invite(admin, " New@Example.com", "VIEWER")
    assert await look(site, token) == {"email": "new@example.com", "canSignUp": True}

    joined = await sign_up(site, token)

    assert joined["viewer"] == {"email": "new@example.com", "role": "VIEWER", "workspace": {"name": "admin"}}
    assert refusal(await sign_up(site, token)) == ("token", "NOT_FOUND")
    assert await admin.graphql("{ invitations { id } }") == []


async def test_an_invitation_admits_only_the_address_that_it_names(site, boss, admin):
    token = await invite(boss, admin.email)
    stranger = await session_of(await site.add_user("stranger@example.com"))

    assert refusal(await attempt(stranger, "invitationAccept", token=token)) == ("token", "INVALID")
    joined = await do(admin, "invitationAccept", JOINED, token=token)

    assert joined["viewer"] == {"email": admin.email, "role": "EDITOR", "workspace": {"name": "owner"}}


async def test_an_owner_can_neither_take_an_address_nor_learn_that_it_has_an_account(site, boss, admin):
    known, unknown = await invite(boss, admin.email), await invite(boss, "nobody@example.com")

    assert await sign_up(site, known) == await sign_up(site, unknown)
    assert refusal(await sign_up(site, f"{unknown}.{'0' * 32}")) == ("token", "INVALID")


async def test_the_mailed_link_can_make_the_account(launch, mailbox):
    site = await launch(**mailbox.settings)
    await invite(await session_of(await site.add_user()), "new@example.com")

    link = await mailbox.next_link("new@example.com")

    assert link.startswith(f"{site.url}/admin/invitation#")
    assert (await sign_up(site, token_in(link)))["viewer"]["role"] == "EDITOR"


async def test_an_invitation_ends_with_time_withdrawal_replacement_or_its_senders_role(
    site, boss, monkeypatch
):
    partner = await add_member(boss, "owner")
    replaced, withdrawn = await invite(boss, "a@example.com"), await invite(boss, "a@example.com")
    [listed] = await boss.graphql("{ invitations { id } }")
    orphaned, kept = await invite(partner, "b@example.com"), await invite(boss, "c@example.com")
    monkeypatch.setattr(invitations, "LIFETIME", timedelta(seconds=-1))
    expired = await invite(boss, "d@example.com")

    await do(boss, "invitationRevoke", id=listed["id"])
    await do(boss, "memberRoleChange", userId=partner.actor.user_id, role=Name("EDITOR"))

    assert [await look(site, token) for token in (replaced, withdrawn, orphaned, expired)] == [None] * 4
    assert await look(site, kept)


async def test_a_closed_server_makes_no_account_from_an_invitation(launch):
    site = await launch(sign_up="closed")
    token = await invite(await session_of(await site.add_user(is_admin=True)), "new@example.com")

    assert refusal(await sign_up(site, token)) == ("token", "INVALID")
