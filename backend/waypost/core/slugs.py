"""What may be an alias, and which spellings count as the same one."""

from collections.abc import Container
from unicodedata import normalize

import regex

from waypost.core.errors import ErrorCode, Refusal

MAX_LENGTH = 200
MAX_SEGMENTS = 8

_EMOJI = r"\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}"
# Joiners, the emoji selector and flag tags: invisible, but emoji and some scripts need them.
_JOINERS = r"\u200c\u200d\ufe0e\ufe0f\U000e0020-\U000e007f"
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_FORBIDDEN = regex.compile(
    rf"(?![{_JOINERS}])(?:\p{{Default_Ignorable_Code_Point}}|[^\p{{L}}\p{{M}}\p{{Nd}}{_EMOJI}_./-])"
)


def compose(slug: str) -> str:
    """One spelling for "é", whether it was typed as one character or two."""
    return slug if slug.isascii() else normalize("NFC", slug)


def fold(slug: str) -> str:
    """What all spellings of a slug share, whatever their case and invisible marks."""
    if slug.isascii():
        return slug.lower()
    return normalize("NFC", _INVISIBLE.sub("", normalize("NFD", slug)).casefold())


def is_reserved(slug: str, reserved_words: Container[str]) -> bool:
    return fold(slug).partition("/")[0] in reserved_words


def clean_alias(text: str, reserved_words: Container[str]) -> str:
    alias = compose(text.strip())
    if len(alias) > MAX_LENGTH:
        message = f"The alias has {len(alias):,} characters; the limit is {MAX_LENGTH}."
        raise Refusal(ErrorCode.TOO_LONG, message, "slug")
    if objection := _objection(alias):
        raise Refusal(ErrorCode.INVALID, objection, "slug")
    if is_reserved(alias, reserved_words):
        message = f"“{alias.partition('/')[0]}” is reserved for Waypost's own pages."
        raise Refusal(ErrorCode.RESERVED, message, "slug")
    return alias


def _objection(alias: str) -> str | None:
    if found := _FORBIDDEN.search(alias):
        character = found[0]
        visible = character.isprintable() and not _INVISIBLE.match(character)
        shown = "a space" if character == " " else f"“{character}”" if visible else f"U+{ord(character):04X}"
        return f"An alias cannot contain {shown}. Use letters, digits, emoji, “-”, “_”, “.” and “/”."
    segments = fold(alias).split("/")
    if segments == [""]:
        return "The alias is empty."
    if "" in segments:
        return "A slash in an alias needs something on both sides."
    if "." in segments or ".." in segments:
        return "Browsers remove “.” and “..” from a path, so they cannot stand alone in an alias."
    if len(segments) > MAX_SEGMENTS:
        return f"An alias has at most {MAX_SEGMENTS} parts between slashes."
    return None
