"""Telling people from programs, by user agent, method and prefetch headers alone."""

import re
from enum import Enum
from functools import lru_cache

from is_crawler.detection import crawler_name, is_crawler

from waypost.core.visit import Visit

_CACHED_AGENTS = 4096
_ALL_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)


class BotReason(Enum):
    PREVIEW = "Link preview"
    CRAWLER = "Crawler or monitor"
    SCRIPT = "Not a browser"
    NO_USER_AGENT = "No user agent"
    HEAD = "HEAD request"
    PREFETCH = "Prefetch"


_PREVIEWER = re.compile(
    r"facebookexternalhit|facebot|meta-externalfetcher|twitterbot|linkedinbot|slack|discord|telegrambot"
    r"|whatsapp|viber|preview|pinterest|redditbot|mastodon|pleroma|akkoma|misskey|cardyb|bluesky|synapse"
    r"|mattermost|rocket\.chat|zulip|embedly|iframely|vkshare|kakaotalk-scrap|line-poker|google-pagerenderer"
    r"|tumblr|flipboard|snapchat|zoombot|notion"
)
# Programs that send a browser's string with a word of their own added, which is-crawler lets through.
_TELLTALES = (
    *("://", "www.", "monitor", "synthetic", "scanner", "robots", "inspector", "validat", "verif", "check"),
    *("uptime", "feed", "proxy", "httpclient", "googleagent", "ptst/", "gtmetrix", "zgrab", "openvas"),
    *("appinsights", "thousandeyes", "dareboost", "silktide", "hotjar", "phantomjs", "-user/"),
)
_DOMAIN_NAME = re.compile(r"\.(?<=[a-z]\.)(?:com|net|org|io)\b(?!\.)")
_CRAWLER_WORD = re.compile(r"bot|crawl|spider|https?://|^mozilla/")
# A maker of phones, whose name is part of its browsers' strings.
_NOT_A_BOT = re.compile("cubot", re.IGNORECASE)


def is_bot(visit: Visit) -> bool:
    return visit.head or visit.prefetch or _reason_of_agent(visit.user_agent) is not None


def is_preview_bot(user_agent: str) -> bool:
    """It fetches a link to draw a card for it, in a chat or a social network."""
    return _reason_of_agent(user_agent) is BotReason.PREVIEW


def bot_reason(visit: Visit) -> BotReason | None:
    """Why the visit is not a person's, or None if it is."""
    if reason := _reason_of_agent(visit.user_agent):
        return reason
    return BotReason.HEAD if visit.head else BotReason.PREFETCH if visit.prefetch else None


@lru_cache(_CACHED_AGENTS)
def bot_name(user_agent: str) -> str:
    """What a program calls itself. Empty for a browser's user agent."""
    if _reason_of_agent(user_agent) is None:
        return ""
    return crawler_name.__wrapped__(user_agent) or user_agent.partition("/")[0]


@lru_cache(_CACHED_AGENTS)
def _reason_of_agent(user_agent: str) -> BotReason | None:
    if not user_agent.strip():
        return BotReason.NO_USER_AGENT
    # Most of the variety among user agents is in their numbers, which say nothing of this.
    return _reason_of_words(user_agent.encode(errors="replace").translate(_ALL_DIGITS_ALIKE))


@lru_cache(_CACHED_AGENTS)
def _reason_of_words(words: bytes) -> BotReason | None:
    user_agent = words.decode()
    lower = user_agent.lower()
    if "cubot" in lower:
        user_agent = _NOT_A_BOT.sub("", user_agent)
    # The library's own cache is eight times the size of this one.
    declared = is_crawler.__wrapped__(user_agent)
    if not (declared or any(map(lower.__contains__, _TELLTALES)) or _DOMAIN_NAME.search(lower)):
        return None
    if _PREVIEWER.search(lower):
        return BotReason.PREVIEW
    return BotReason.CRAWLER if _CRAWLER_WORD.search(lower) else BotReason.SCRIPT
