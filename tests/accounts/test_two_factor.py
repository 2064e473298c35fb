import asyncio
import time

import pyotp
import pytest

from tests.support.site import PASSWORD, refusal
from tests.support.teams import attempt, code_of, do, mutation, session_of, token_in

SESSION = "accessToken challenge"


@pytest.fixture
async def enrolled(boss):
    """The authenticator app, and the recovery codes."""
    begun = await do(boss, "twoFactorBegin", "enrolment uri", password=PASSWORD)
    app = pyotp.parse_uri(begun["uri"])
    enabled = await do(boss, "twoFactorEnable", "recoveryCodes", enrolment=begun["enrolment"], code=app.now())
    return app, enabled["recoveryCodes"]


async def challenge_for(site, email):
    first = await do(site, "sessionCreate", SESSION, input={"email": email, "password": PASSWORD})
    assert first["accessToken"] is None
    assert "waypost_refresh" not in site.http.cookies
    return first["challenge"]


def verify(site, challenge, code):
    return attempt(site, "sessionVerify", SESSION, input={"challenge": challenge, "code": code})


async def test_enrolling_takes_the_password_and_a_code_and_ends_other_sessions(boss):
    elsewhere = await session_of(boss)
    assert refusal(await attempt(boss, "twoFactorBegin", password="guess")) == (
        "password",
        "WRONG_CREDENTIALS",
    )
    begun = await do(boss, "twoFactorBegin", "enrolment secret", password=PASSWORD)
    right = {"enrolment": begun["enrolment"], "code": pyotp.TOTP(begun["secret"]).now()}
    assert refusal(await attempt(boss, "twoFactorEnable", **{**right, "code": "é"})) == (
        "code",
        "WRONG_CREDENTIALS",
    )
    assert refusal(await attempt(elsewhere, "twoFactorEnable", **right)) == ("enrolment", "INVALID")

    await do(boss, "twoFactorEnable", **right)

    methods = await boss.graphql("{ viewer { signInMethods { twoFactor recoveryCodesLeft } } }")
    assert methods == {"signInMethods": {"twoFactor": True, "recoveryCodesLeft": 10}}
    assert await code_of(elsewhere, "{ viewer { id } }") == "UNAUTHENTICATED"


async def test_each_code_of_either_kind_signs_in_once(site, boss, enrolled):
    app, recovery = enrolled
    challenge = await challenge_for(site, boss.email)
    assert "errors" in (await site.post("{ viewer { id } }", challenge)).json()

    for code in (app.at(int(time.time()) + 30), recovery[0].upper().replace("-", " ")):
        results = await asyncio.gather(*(verify(site, challenge, code) for _ in range(3)))
        assert sorted(bool(result["accessToken"]) for result in results) == [False, False, True]

    assert refusal(await verify(site, challenge, app.at(int(time.time()) + 300))) == (
        "code",
        "WRONG_CREDENTIALS",
    )


async def test_guessing_codes_is_limited_whatever_the_address(site, boss, enrolled):
    guess = mutation("sessionVerify", input={"challenge": await challenge_for(site, boss.email), "code": "x"})
    codes = []
    for number in range(11):
        async with site.client(headers={"X-Forwarded-For": f"203.0.113.{number}"}) as client:
            codes.append(refusal(await site.graphql(guess, None, client))[1])

    assert codes == ["WRONG_CREDENTIALS"] * 10 + ["RATE_LIMITED"]


async def test_a_password_reset_does_not_get_round_the_code_but_an_admin_can(site, boss, admin, enrolled):
    them = {"id": boss.actor.user_id}
    earlier = await challenge_for(site, boss.email)
    link = await do(admin, "userPasswordLinkCreate", "url", **them)

    reset = await do(
        site, "passwordReset", SESSION, input={"token": token_in(link["url"]), "password": PASSWORD}
    )

    assert (reset["accessToken"], bool(reset["challenge"])) == (None, True)
    assert refusal(await verify(site, earlier, enrolled[1][0])) == ("challenge", "WRONG_CREDENTIALS")
    await do(admin, "userTwoFactorReset", **them)
    assert (await boss.signed_in()).token


async def test_new_recovery_codes_end_the_old_and_a_code_turns_it_off(boss, enrolled):
    old = enrolled[1]

    new = (await do(boss, "recoveryCodesReplace", "recoveryCodes", code=old[0]))["recoveryCodes"]

    assert refusal(await attempt(boss, "twoFactorDisable", code=old[1])) == ("code", "WRONG_CREDENTIALS")
    await do(boss, "twoFactorDisable", code=new[0])
    assert (await boss.signed_in()).token
