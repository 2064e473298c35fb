import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.mail import mail_server
from tests.support.site import PASSWORD, eventually, refusal
from tests.support.teams import attempt, code_of, do, mutation, session_of, token_in
from waypost.accounts import reset

NEW = "another long passphrase"


async def test_a_reset_link_comes_from_the_base_url_works_once_and_ends_sessions(launch, mailbox):
    site = await launch(**mailbox.settings)
    owner = await session_of(await site.add_user())
    async with site.client(headers={"Host": "evil.example", "X-Forwarded-Host": "evil.example"}) as client:
        unknown, known = [
            await site.post(mutation("passwordResetRequest", email=email), None, client)
            for email in ("nobody@example.com", owner.email)
        ]
    assert unknown.content == known.content
    link = await mailbox.next_link(owner.email)
    assert link.startswith(f"{site.url}/admin/reset#")
    chosen = {"token": token_in(link), "password": NEW}

    results = await asyncio.gather(
        *(attempt(site, "passwordReset", "accessToken", input=chosen) for _ in "ab")
    )

    assert sorted(bool(result["accessToken"]) for result in results) == [False, True]
    assert await code_of(owner, "{ viewer { id } }") == "UNAUTHENTICATED"
    await do(site, "sessionCreate", input={"email": owner.email, "password": NEW})
    assert mailbox.messages == []


async def test_reset_links_expire_and_are_limited_alike_for_any_address(launch, mailbox, monkeypatch):
    monkeypatch.setattr(reset, "MAILED_LINK_LIFETIME", timedelta(seconds=-1))
    site = await launch(**mailbox.settings)
    owner = await site.add_user()

    for email in (owner.email, "nobody@example.com"):
        answers = [await attempt(site, "passwordResetRequest", email=email) for _ in range(6)]
        assert [len(answer["userErrors"]) for answer in answers] == [0] * 5 + [1]

    links = [await mailbox.next_link(owner.email) for _ in range(5)]
    late = await attempt(site, "passwordReset", input={"token": token_in(links[-1]), "password": NEW})
    assert refusal(late) == ("token", "WRONG_CREDENTIALS")


async def test_open_sign_up_tells_only_the_mailbox_who_has_an_account(launch, mailbox):
    site, not_open = await launch(sign_up="open", **mailbox.settings), await launch(**mailbox.settings)
    owner = await site.add_user()

    assert await do(site, "signUpRequest", email=owner.email) == await do(
        site, "signUpRequest", email="new@example.com"
    )

    assert "You already have an account" in await mailbox.next(owner.email)
    chosen = {"token": token_in(await mailbox.next_link("new@example.com")), "password": PASSWORD}
    assert refusal(await attempt(not_open, "signUpComplete", input=chosen)) == (None, "INVALID")
    assert refusal(await attempt(not_open, "signUpRequest", email="a@example.com")) == (None, "INVALID")
    assert refusal(await attempt(site, "passwordReset", input=chosen)) == ("token", "WRONG_CREDENTIALS")
    made = await do(site, "signUpComplete", "viewer { email role isAdmin }", input=chosen)
    assert made["viewer"] == {"email": "new@example.com", "role": "OWNER", "isAdmin": False}
    assert refusal(await attempt(site, "signUpComplete", input=chosen)) == ("token", "WRONG_CREDENTIALS")


async def test_without_mail_a_reset_says_whom_to_ask(site):
    [error] = (await attempt(site, "passwordResetRequest", email="a@example.com"))["userErrors"]

    assert "Ask its admin" in error["message"]


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, with a certificate for 127.0.0.1 that this process trusts."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=mail.test")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "mail.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return context


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
async def test_mail_goes_over_tls_with_a_password_or_not_at_all(launch, tls, mailbox, caplog):
    def authenticate(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"me@example.com", b"p/w"))

    async def ask_through(server):
        url = server.settings["smtp_url"].replace("+plain://", "://me%40example.com:p%2Fw@")
        await do(
            await launch(**{**server.settings, "smtp_url": url}), "passwordResetRequest", email=owner.email
        )

    async def has_failed():
        return "could not be sent" in caplog.text

    owner = await (await launch()).add_user()
    with mail_server(
        tls_context=tls, require_starttls=True, auth_required=True, authenticator=authenticate
    ) as secure:
        await ask_through(secure)
        assert await secure.next_link(owner.email)

    await ask_through(mailbox)
    await eventually(has_failed)
    assert mailbox.messages == []
    assert "p/w" not in caplog.text
