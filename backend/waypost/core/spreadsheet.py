"""Keeping people's text from running as a formula when a CSV file is opened."""

import re

# Apostrophes that were there already get one more, so that taking one off gives the text back.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def with_guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def without_guard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
