import asyncio
from datetime import timedelta

from tests.support.site import CHROME, ERRORS, PASSWORD, refusal
from tests.support.teams import attempt, do
from waypost.accounts import sessions
from waypost.accounts.setup import setup_link

SESSION = f"{{ accessToken viewer {{ email isAdmin workspace {{ timeZone }} }} {ERRORS} }}"
SET_UP = f"mutation($input: SetupCompleteInput!) {{ setupComplete(input: $input) {SESSION} }}"
SIGN_IN = f"mutation($input: SessionCreateInput!) {{ sessionCreate(input: $input) {SESSION} }}"
REFRESH = f"mutation {{ sessionRefresh {SESSION} }}"
CHANGE = f"mutation($input: PasswordChangeInput!) {{ passwordChange(input: $input) {SESSION} }}"
CREDENTIALS = {"email": "Owner@Example.com ", "password": PASSWORD}


async def works(site, token):
    return "errors" not in (await site.post("{ viewer { id } }", token)).json()


async def refresh_with(site, cookie):
    async with site.client(headers={"Cookie": f"waypost_refresh={cookie}"}) as client:
        return await site.graphql(REFRESH, None, client)


async def test_the_set_up_link_creates_one_admin_once(site):
    details = {"token": setup_link(site.services).partition("=")[2], "password": PASSWORD}
    wrong = await site.graphql(SET_UP, input={**details, "token": "guess", "email": "a@example.com"})
    assert refusal(wrong) == ("token", "WRONG_CREDENTIALS")
    assert await site.graphql("{ setupNeeded }") is True

    attempts = [{**details, "email": f"{name}@example.com", "timeZone": "Asia/Kathmandu"} for name in "abc"]
    results = await asyncio.gather(*(site.graphql(SET_UP, input=attempt) for attempt in attempts))

    [admin] = [result["viewer"] for result in results if result["viewer"]]
    assert (admin["isAdmin"], admin["workspace"]) == (True, {"timeZone": "Asia/Kathmandu"})
    assert await site.graphql("{ setupNeeded }") is False


async def test_signing_in_gives_a_token_and_a_cookie_that_scripts_cannot_read(site, owner):
    answer = await site.post(SIGN_IN, input=CREDENTIALS)

    assert {"HttpOnly", "SameSite=strict", "Path=/graphql"} <= set(answer.headers["set-cookie"].split("; "))
    assert await works(site, answer.json()["data"]["sessionCreate"]["accessToken"])
    assert not await works(site, site.http.cookies["waypost_refresh"])
    assert await site.graphql("{ viewer { id } }") is None  # the cookie alone is nobody


async def test_a_wrong_password_and_an_unknown_user_get_the_same_answer(site, owner):
    wrong = await site.graphql(SIGN_IN, input={**CREDENTIALS, "password": "something else"})
    unknown = await site.graphql(SIGN_IN, input={**CREDENTIALS, "email": "nobody@example.com"})

    assert wrong == unknown
    assert (wrong["accessToken"], refusal(wrong)) == (None, (None, "WRONG_CREDENTIALS"))


async def test_an_access_token_ends_by_itself(site, owner, monkeypatch):
    monkeypatch.setattr(sessions, "ACCESS_LIFETIME", timedelta(seconds=-1))

    assert not await works(site, (await owner.signed_in()).token)


async def test_two_tabs_may_refresh_together_but_an_old_token_ends_the_session(site, owner):
    await site.graphql(SIGN_IN, input=CREDENTIALS)
    first = site.http.cookies["waypost_refresh"]

    tabs = await asyncio.gather(refresh_with(site, first), site.graphql(REFRESH))
    assert [await works(site, tab["accessToken"]) for tab in tabs] == [True, True]
    assert site.http.cookies["waypost_refresh"] != first
    latest = await site.graphql(REFRESH)

    assert (await refresh_with(site, first))["accessToken"] is None
    assert not await works(site, latest["accessToken"])
    assert (await site.graphql(REFRESH))["accessToken"] is None


async def test_signing_out_ends_both_tokens_at_once(site, owner):
    session = await site.graphql(SIGN_IN, input=CREDENTIALS)
    cookie = site.http.cookies["waypost_refresh"]

    await site.graphql(f"mutation {{ sessionDelete {{ {ERRORS} }} }}")

    assert not await works(site, session["accessToken"])
    assert (await refresh_with(site, cookie))["accessToken"] is None


async def test_changing_the_password_ends_every_other_session(site, owner):
    elsewhere, here = await owner.signed_in(), await owner.signed_in()
    change = {"currentPassword": PASSWORD, "newPassword": "another long passphrase"}
    wrong = await here.graphql(CHANGE, input={**change, "currentPassword": "guess"})
    short = await here.graphql(CHANGE, input={**change, "newPassword": "short"})
    assert refusal(wrong) == ("currentPassword", "WRONG_CREDENTIALS")
    assert refusal(short) == ("newPassword", "INVALID")

    changed = await here.graphql(CHANGE, input=change)

    tokens = (elsewhere.token, here.token, changed["accessToken"])
    assert [await works(site, token) for token in tokens] == [False, False, True]
    assert (await site.graphql(SIGN_IN, input=CREDENTIALS))["accessToken"] is None


async def test_guessing_is_limited_without_locking_the_owner_out(site, owner):
    guess = {**CREDENTIALS, "password": "a wrong guess"}
    async with site.client(headers={"X-Forwarded-For": "203.0.113.7"}) as guesser:
        answers = [await site.post(SIGN_IN, None, guesser, input=guess) for _ in range(11)]

    codes = [refusal(answer.json()["data"]["sessionCreate"])[1] for answer in answers]
    assert codes == ["WRONG_CREDENTIALS"] * 10 + ["RATE_LIMITED"]
    assert 1 <= int(answers[-1].headers["retry-after"]) <= 60
    assert (await site.graphql(SIGN_IN, input=CREDENTIALS))["accessToken"]


async def test_a_token_that_comes_back_after_the_grace_ends_the_session(site, owner, admin, monkeypatch):
    await site.graphql(SIGN_IN, input=CREDENTIALS)
    first = site.http.cookies["waypost_refresh"]
    latest = await site.graphql(REFRESH)
    monkeypatch.setattr(sessions, "REFRESH_GRACE", timedelta(0))

    assert (await refresh_with(site, first))["accessToken"] is None

    assert not await works(site, latest["accessToken"])
    events = await admin.graphql("{ adminAuditEvents(action: TOKEN_REUSED) { nodes { by } } }")
    assert events == {"nodes": [{"by": owner.email}]}


async def test_sessions_are_listed_and_revoked_by_their_owner_alone(site, owner, admin):
    async with site.client(headers={"User-Agent": CHROME, "X-Forwarded-For": "203.0.113.7"}) as laptop:
        there = (await site.graphql(SIGN_IN, None, laptop, input=CREDENTIALS))["accessToken"]
    third, here = await owner.signed_in(), await owner.signed_in()

    listed = await here.graphql("{ sessions { id isCurrent browser os address } }")

    assert [session["isCurrent"] for session in listed] == [True, False, False]
    assert (listed[2]["browser"], listed[2]["os"], listed[2]["address"]) == (
        "Chrome",
        "Windows",
        "203.0.113.7",
    )
    assert refusal(await attempt(admin, "sessionRevoke", id=listed[2]["id"])) == ("id", "NOT_FOUND")
    await do(here, "sessionRevoke", id=listed[2]["id"])
    assert [await works(site, token) for token in (there, third.token, here.token)] == [False, True, True]
    await do(here, "sessionRevokeOthers")
    assert [await works(site, token) for token in (third.token, here.token, admin.token)] == [
        False,
        True,
        True,
    ]


async def test_a_request_from_another_site_gets_nothing_from_the_cookie(site, owner):
    session = await site.graphql(SIGN_IN, input=CREDENTIALS)

    for headers in ({"Sec-Fetch-Site": "same-site"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}):
        for query in (REFRESH, "mutation { sessionDelete { __typename } }"):
            answer = await site.http.post("/graphql", json={"query": query}, headers=headers)
            assert "set-cookie" not in answer.headers
            assert "access-control-allow-origin" not in answer.headers

    assert await works(site, session["accessToken"])
    assert (
        "set-cookie"
        in (await site.http.post("/graphql", json={"query": REFRESH}, headers={"Origin": site.url})).headers
    )
