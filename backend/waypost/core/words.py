"""The words that a link is found by, and those that a search looks for."""

import re
from collections.abc import Iterable
from unicodedata import normalize
from urllib.parse import unquote
from zlib import crc32

import regex

MAX_WORDS = 300
_WORD_LENGTH = 32

_ASCII_WORD = re.compile(f"([a-z0-9]{{1,{_WORD_LENGTH}}})[a-z0-9]*")
# These scripts put no spaces between words, so each character counts as one.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Extended_Pictographic}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[[\p{{L}}\p{{N}}\p{{Mc}}]--[{_UNSPACED}]]+", regex.VERSION1)
_ACCENT = regex.compile(r"[\p{Mn}\p{Cf}]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# The parts of a name such as "SpringSale2030".
_PART = re.compile("[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])|[0-9]{3,}")
_URL_START = re.compile(r"https?://(?:www\.)?")
_PUNYCODE = re.compile("xn--([a-z0-9-]{1,59})")


def words_of_link(workspace_id: int, destination: str, names: Iterable[str]) -> str:
    """Each word after a space. The first two are marks that no search can spell."""
    text = " ".join(names)
    words = dict.fromkeys(_words(" ".join([text, *_PART.findall(text), _readable(destination)])))
    return " ".join(
        ["", workspace_mark(workspace_id), destination_mark(destination), *words][: MAX_WORDS + 3]
    )


def words_of_search(text: str) -> list[str]:
    return list(dict.fromkeys(_words(_readable(text))))


def workspace_mark(workspace_id: int) -> str:
    return f"§{workspace_id}"


def destination_mark(destination: str) -> str:
    """Lets the search index find a URL's links, which saves an index of whole URLs."""
    return f"¶{crc32(destination.encode()):x}"


def _readable(url: str) -> str:
    text = _URL_START.sub("", url)
    if "xn--" in text:
        text = _PUNYCODE.sub(lambda found: found[1].encode().decode("punycode", "ignore"), text)
    return unquote(text)


def _words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    found = _WORD.findall(_ACCENT.sub("", normalize("NFKD", text).casefold()).translate(_UNACCENTED))
    return [word[:_WORD_LENGTH] for word in found]
