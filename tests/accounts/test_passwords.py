import asyncio

import bcrypt
import pytest

from waypost.accounts.passwords import hash_password, is_bcrypt_hash, verify_password
from waypost.core.errors import ErrorCode, Refusal

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


async def test_a_bcrypt_hash_from_elsewhere_works_even_for_a_long_password(site):
    long = "é" * 40
    hashed = bcrypt.hashpw(long.encode()[:72], bcrypt.gensalt(4, b"2a")).decode()

    assert await verify_password(site.services, long, hashed)
    assert not await verify_password(site.services, long[:35], hashed)
    assert not await verify_password(site.services, "a\0b", hashed)
    assert not is_bcrypt_hash(hashed.replace("$04$", "$31$"))
    assert not await verify_password(site.services, long, hashed.replace("$04$", "$31$"))


async def test_our_own_hashes_use_the_whole_password(site):
    hashed = await hash_password(site.services, "x" * 80)

    assert await verify_password(site.services, "x" * 80, hashed)
    assert not await verify_password(site.services, "x" * 79 + "y", hashed)


async def test_a_flood_of_checks_is_cut_short_while_redirects_go_on(site, owner):
    await owner.create(slug="a")
    checks = [asyncio.create_task(verify_password(site.services, "guess", None)) for _ in range(1000)]

    assert (await site.visit("/a")).status_code == 302
    assert not all(check.done() for check in checks)

    refused = [
        each for each in await asyncio.gather(*checks, return_exceptions=True) if isinstance(each, Refusal)
    ]
    assert len(refused) == 1000 - 64
    assert {refusal.code for refusal in refused} == {ErrorCode.RATE_LIMITED}
