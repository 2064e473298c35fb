import pytest
from hypothesis import given
from hypothesis import strategies as st

from waypost.core.codes import base62
from waypost.core.errors import Refusal
from waypost.core.resolve import candidates
from waypost.core.slugs import clean_alias, fold


@pytest.mark.parametrize(
    "alias", ["a", "v1.2_b-c", "docs/start", "日本語", "हिन्दी", "می‌خواهم", "👩🏽‍💻", "🇳🇵", "1️⃣"]
)
def test_an_alias_in_any_script_is_kept_as_typed(alias):
    assert clean_alias(alias, ()) == alias


@pytest.mark.parametrize(
    ("alias", "cause"),
    [
        ("a b", "a space"),
        ("a?b", "“?”"),
        ("a+", "“+”"),
        ("a%20b", "“%”"),
        ("a\u202eb", "U+202E"),
        ("a\u3164", "U+3164"),
        ("\u200d", "empty"),
        ("/a", "both sides"),
        ("a//b", "both sides"),
        ("a/../b", "Browsers remove"),
        ("a/" * 8 + "a", "at most 8 parts"),
        ("a" * 201, "the limit is 200"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refused_alias_is_told_why(alias, cause):
    with pytest.raises(Refusal) as refused:
        clean_alias(alias, ())
    assert cause in refused.value.message


@given(st.text(st.characters(categories=["L", "M", "Nd"]) | st.sampled_from("-_./ßİς\u200d"), max_size=12))
def test_an_accepted_alias_is_its_own_first_candidate_and_folds_once_and_for_all(text):
    try:
        alias = clean_alias(text, ())
    except Refusal:
        return
    assert candidates(alias)[0] == alias
    assert alias in candidates(alias + ")")
    assert fold(fold(alias)) == fold(alias)


def test_base62_counts_through_digits_then_letters():
    assert [base62(number) for number in (1, 10, 36, 61, 62, 62**2)] == ["1", "a", "A", "Z", "10", "100"]
    assert base62(1, width=7) == "0000001"
