import pytest
from hypothesis import given
from hypothesis import strategies as st

from waypost.core.agents import describe
from waypost.core.bots import bot_name
from waypost.core.languages import preferred_language
from waypost.core.sources import source_of


@pytest.mark.parametrize(
    ("referrer", "source"),
    [
        ("https://t.co/AbC", "X"),
        ("android-app://com.twitter.android/", "X"),
        ("android-app://com.google.android.gm", "Gmail"),
        ("android-app://com.Slack/", "Slack"),
        ("https://lm.facebook.com/l.php?u=x", "Facebook"),
        ("https://www.google.co.uk/", "Google"),
        ("https://mail.google.com/mail/u/0/", "Gmail"),
        ("https://google.example.com/", "google.example.com"),
        ("https://not-t.co/", "not-t.co"),
        ("https://t.co@example.com/", "example.com"),
        ("HTTPS://WWW.Blog.Example:8443/private/path?token=1", "blog.example"),
        ("no address", ""),
        ("", ""),
    ],
)
def test_a_referrer_becomes_a_source_or_a_bare_host(referrer, source):
    assert source_of(referrer) == source


@pytest.mark.parametrize(
    ("header", "language"),
    [("pt-BR,pt;q=0.9,en;q=0.8", "pt"), ("en;q=0.2, DE ; q=0.7", "de"), ("fr;q=0", ""), ("*", ""), ("", "")],
)
def test_the_language_is_the_one_with_most_weight(header, language):
    assert preferred_language(header) == language


@given(st.binary(max_size=80).map(lambda data: data.decode("latin-1")))
def test_any_bytes_in_a_header_give_bounded_values(text):
    assert len(preferred_language(text)) <= 3
    assert "/" not in source_of(f"https://{text}")
    assert len(describe(text)) == 3
    assert len(bot_name(text)) <= max(len(text), 40)
