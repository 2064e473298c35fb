import time
from urllib.parse import parse_qsl, urlsplit

import jwt
import pyotp
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm

from tests.support.peers import OpenIdProvider
from tests.support.site import PASSWORD
from tests.support.teams import Name, do, mutation, session_of
from waypost.accounts.oidc import check_id_token


@pytest.fixture
def launch_with_provider(launch, peers):
    provider = OpenIdProvider(peers)

    async def start(**settings):
        client = {"oidc_client_id": "waypost", "oidc_client_secret": provider.SECRET}
        site = await launch(oidc_issuer=provider.url, **{**client, **settings})
        provider.redirect_uri = f"{site.url}/-/oidc/callback"
        provider.start()
        return site

    yield start
    provider.close()


async def follow(site, browser, url, until):
    while until not in url:
        assert url.startswith((f"{site.url}/", f"{site.settings.oidc_issuer}/"))
        response = await browser.get(url)
        url = str(response.url.join(response.headers["location"]))
    return url


async def outcome(site, browser, url):
    """Who is signed in at the end, or else what the app is told."""
    fragment = dict(parse_qsl(urlsplit(await follow(site, browser, url, "/admin/")).fragment))
    viewer = (await site.graphql(mutation("sessionRefresh", "viewer { email }"), None, browser))["viewer"]
    if viewer:
        return viewer["email"]
    if "notice" in fragment:
        return await site.graphql(
            "query($token: String!) { signInNotice(token: $token) }", token=fragment["notice"]
        )
    return fragment


async def sign_in(site, person):
    async with site.client(headers={"X-Person": person}) as browser:
        return await outcome(site, browser, f"{site.url}/-/oidc/start")


async def test_an_account_is_joined_only_on_a_verified_address(launch_with_provider):
    site = await launch_with_provider()
    owner = await session_of(await site.add_user())

    assert "has not verified" in await sign_in(site, "mallory|owner@example.com|false")
    assert "has not verified" in await sign_in(site, "mallory|owner@example.com|")
    assert await sign_in(site, "olive|Owner@example.com|true") == owner.email
    assert await sign_in(site, "olive|renamed@example.com|false") == owner.email
    assert "joined to someone else" in await sign_in(site, "mallory|owner@example.com|true")

    assert "has no account here" in await sign_in(site, "nina|new@example.com|true")
    await do(owner, "invitationCreate", input={"email": "new@example.com", "role": Name("VIEWER")})
    assert await sign_in(site, "nina|new@example.com|true") == "new@example.com"

    begun = await do(owner, "twoFactorBegin", "enrolment secret", password=PASSWORD)
    await do(owner, "twoFactorEnable", enrolment=begun["enrolment"], code=pyotp.TOTP(begun["secret"]).now())
    assert list(await sign_in(site, "olive|owner@example.com|true")) == ["challenge"]


async def test_a_sign_in_ends_only_in_the_browser_that_began_it_and_only_once(launch_with_provider):
    site = await launch_with_provider(oidc_client_id="public", oidc_client_secret=None, oidc_sign_up=True)
    start = f"{site.url}/-/oidc/start"
    async with (
        site.client(headers={"X-Person": "nina|new@example.com|true"}) as hers,
        site.client() as another,
    ):
        callback = await follow(site, hers, start, "/-/oidc/callback?")
        assert "another browser" in await outcome(site, another, callback)

        # With a state of its own, only PKCE stands between the other browser and her code.
        state = dict(parse_qsl(urlsplit((await another.get(start)).headers["location"]).query))["state"]
        code = dict(parse_qsl(urlsplit(callback).query))["code"]
        assert "failed" in await outcome(
            site, another, f"{site.url}/-/oidc/callback?code={code}&state={state}"
        )

        callback = await follow(site, hers, start, "/-/oidc/callback?")
        assert await outcome(site, hers, callback) == "new@example.com"
        assert "waypost_oidc" not in hers.cookies


KEY, OTHER_KEY = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
KEYS = {"keys": [{**ECAlgorithm.to_jwk(KEY.public_key(), as_dict=True), "kid": "one"}]}


def check(key=KEY, algorithm="ES256", **changes):
    now = int(time.time())
    claims = {
        "iss": "https://id.example",
        "sub": "me",
        "aud": "us",
        "nonce": "n",
        "iat": now,
        "exp": now + 60,
    }
    claims = {name: value for name, value in {**claims, **changes}.items() if value is not None}
    return check_id_token(
        jwt.encode(claims, key, algorithm, {"kid": "one"}), KEYS, "https://id.example", "us", "n"
    )


@pytest.mark.parametrize(
    "fault",
    [
        {"key": OTHER_KEY},
        {"key": None, "algorithm": "none"},
        {"key": "x" * 32, "algorithm": "HS256"},
        {"iss": "https://other.example"},
        {"aud": "them"},
        {"aud": ["us", "them"], "azp": "them"},
        {"nonce": "other"},
        {"nonce": None},
        {"exp": 1},
        {"sub": None},
    ],
    ids=lambda fault: ",".join(fault),
)
def test_an_id_token_with_any_fault_is_refused(fault):
    assert check()["sub"] == "me"
    with pytest.raises((ValueError, jwt.PyJWTError)):
        check(**fault)
