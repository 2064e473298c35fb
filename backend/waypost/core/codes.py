"""The three ways to make a short code."""

import hmac
import secrets
import string
from enum import Enum

ALPHABET = string.digits + string.ascii_lowercase + string.ascii_uppercase
CODE_LENGTH = 7
_CODE_COUNT: int = len(ALPHABET) ** CODE_LENGTH


class CodeStrategy(Enum):
    RANDOM = "random"
    COUNTER = "counter"
    HASH = "hash"


def base62(number: int, width: int = 1) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        digits = ALPHABET[digit] + digits
    return digits.rjust(width, ALPHABET[0])


def random_code() -> str:
    return base62(secrets.randbelow(_CODE_COUNT), CODE_LENGTH)


def hashed_code(key: bytes, workspace_id: int, destination: str, attempt: int) -> str:
    """Keyed, so that nobody can work out whether a URL has been shortened."""
    digest = hmac.digest(key, f"{workspace_id} {attempt} {destination}".encode(), "sha256")
    return base62(int.from_bytes(digest) % _CODE_COUNT, CODE_LENGTH)
