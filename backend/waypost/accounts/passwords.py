"""Password hashing, kept off the event loop."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import bcrypt
from passlib.context import CryptContext

from waypost.core.errors import ErrorCode, Refusal
from waypost.priority import yield_the_processor
from waypost.services import Services

T = TypeVar("T")

MAX_LENGTH = 1024
_THREADS = 2
_LONGEST_QUEUE = 64

# OWASP's recommended Argon2id parameters.
_HASHING = CryptContext(["argon2"], argon2__memory_cost=19 * 1024, argon2__time_cost=2, argon2__parallelism=1)
# Imported links carry these. A cost past 14 would hold a thread for seconds at each guess.
_BCRYPT_HASH = re.compile(r"\$2[aby]\$(0[4-9]|1[0-4])\$[./A-Za-z0-9]{21}[.Oeu][./A-Za-z0-9]{31}")
_BCRYPT_BYTES = 72


class _Hashers:
    """Few threads and a short queue, so that a flood of guesses takes bounded memory and time."""

    def __init__(self, services: Services) -> None:
        pool = ThreadPoolExecutor(_THREADS, "passwords", initializer=yield_the_processor, initargs=(5,))
        self._pool = services.cleanup.enter_context(pool)
        self._waiting = 0

    async def run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _LONGEST_QUEUE:
            message = "Too many passwords are being checked. Try again in a moment."
            raise Refusal(ErrorCode.RATE_LIMITED, message, retry_after=2)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._waiting -= 1


async def hash_password(services: Services, password: str, field: str = "password") -> str:
    if len(password) > MAX_LENGTH:
        raise Refusal(ErrorCode.TOO_LONG, f"A password has at most {MAX_LENGTH:,} characters.", field)
    return str(await services.part(_Hashers).run(lambda: _HASHING.hash(_encoded(password))))


async def verify_password(services: Services, password: str, hashed: str | None) -> bool:
    """With no hash it takes just as long to say no, so the time does not reveal who has an account."""
    if len(password) > MAX_LENGTH:
        return False
    return await services.part(_Hashers).run(lambda: _matches(_encoded(password), hashed))


def is_bcrypt_hash(text: str) -> bool:
    """Whether `verify_password` can check passwords against this hash from another program."""
    return bool(_BCRYPT_HASH.fullmatch(text))


def _matches(password: bytes, hashed: str | None) -> bool:
    if hashed and is_bcrypt_hash(hashed):
        # The program that made the hash cut the password short in silence; this library would raise.
        return bcrypt.checkpw(password[:_BCRYPT_BYTES], hashed.encode())
    return bool(_HASHING.verify(password, hashed if hashed and _HASHING.identify(hashed) else None))


def _encoded(password: str) -> bytes:
    return password.encode(errors="surrogatepass")
