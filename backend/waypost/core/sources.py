"""Folding referrers into the sources that people recognise."""

import re
from functools import lru_cache

# A name covers its subdomains, and the longest match wins. Android apps are named by their package.
_HOSTS = {
    "Baidu": "baidu.com",
    "Bing": "bing.com com.microsoft.bing",
    "Bluesky": "bsky.app xyz.blueskyweb.app",
    "Brave Search": "search.brave.com",
    "ChatGPT": "chatgpt.com chat.openai.com com.openai.chatgpt",
    "Claude": "claude.ai com.anthropic.claude",
    "Copilot": "copilot.microsoft.com",
    "Discord": "discord.com discordapp.com com.discord",
    "DuckDuckGo": "duckduckgo.com",
    "Ecosia": "ecosia.org",
    "Facebook": "facebook.com fb.com fb.me com.facebook.katana com.facebook.lite",
    "Gemini": "gemini.google.com",
    "GitHub": "github.com com.github.android",
    "Gmail": "mail.google.com com.google.android.gm",
    "Google": "com.google.android.googlequicksearchbox",
    "Google Docs": "docs.google.com drive.google.com",
    "Google News": "news.google.com com.google.android.apps.magazines",
    "Hacker News": "news.ycombinator.com",
    "Instagram": "instagram.com com.instagram.android",
    "LINE": "line.me jp.naver.line.android",
    "LinkedIn": "linkedin.com lnkd.in com.linkedin.android",
    "Mastodon": "mastodon.social mastodon.online org.joinmastodon.android",
    "Medium": "medium.com",
    "Messenger": "messenger.com com.facebook.orca",
    "Microsoft Teams": "teams.microsoft.com teams.live.com teams.cdn.office.net com.microsoft.teams",
    "Naver": "naver.com",
    "Notion": "notion.so",
    "Outlook": "outlook.com outlook.live.com outlook.office.com outlook.office365.com "
    "com.microsoft.office.outlook",
    "Perplexity": "perplexity.ai",
    "Pinterest": "pin.it com.pinterest",
    "Product Hunt": "producthunt.com",
    "Reddit": "reddit.com redd.it com.reddit.frontpage",
    "Slack": "slack.com slack-redir.net com.slack",
    "Snapchat": "snapchat.com com.snapchat.android",
    "Stack Overflow": "stackoverflow.com",
    "Substack": "substack.com",
    "Telegram": "t.me telegram.org telegram.me org.telegram.messenger",
    "Threads": "threads.net threads.com com.instagram.barcelona",
    "TikTok": "tiktok.com com.zhiliaoapp.musically com.ss.android.ugc.trill",
    "Twitch": "twitch.tv",
    "VK": "vk.com vk.ru",
    "WeChat": "weixin.qq.com com.tencent.mm",
    "WhatsApp": "whatsapp.com wa.me wl.co com.whatsapp",
    "Wikipedia": "wikipedia.org",
    "X": "t.co x.com twitter.com com.twitter.android",
    "Yahoo": "yahoo.com yahoo.co.jp",
    "Yahoo Mail": "mail.yahoo.com com.yahoo.mobile.client.android.mail",
    "YouTube": "youtube.com youtu.be com.google.android.youtube",
}
SOURCES = frozenset((*_HOSTS, "Yandex"))

_SOURCE_OF = {host: source for source, hosts in _HOSTS.items() for host in hosts.split()}
# These have a domain in each country.
_NATIONAL = re.compile(r"(?:[a-z]{2}\.)?(google|yandex|pinterest)\.(?:com|(?:com?\.)?[a-z]{2})")
_HOST = re.compile(r"\s*[a-z][a-z0-9+.-]*://(?:[^/?#@]*@)?([a-z0-9._-]+|\[[0-9a-f:.]+\])(?:[:/?#]|\s*$)")


def source_of(referrer: str) -> str:
    """A source's name, or else the bare host. Never a path, which may be private. Empty if there is none."""
    found = _HOST.match(referrer.lower())
    return _source_of_host(found[1][-253:]) if found else ""


@lru_cache(4096)
def _source_of_host(host: str) -> str:
    host = rest = host.rstrip(".").removeprefix("www.")
    if national := _NATIONAL.fullmatch(host):
        return national[1].title()
    while rest:
        if rest in _SOURCE_OF:
            return _SOURCE_OF[rest]
        rest = rest.partition(".")[2]
    return host
