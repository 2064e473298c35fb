"""The device, operating system and browser that a user agent names."""

from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

DEVICES = ("Desktop", "Mobile", "Tablet", "TV", "Console")

_OS_NAMES = {
    "Mac OS X": "macOS",
    "Chrome OS": "ChromeOS",
    **dict.fromkeys(("Ubuntu", "Debian", "Fedora", "Linux Mint", "Arch Linux", "Red Hat", "SUSE"), "Linux"),
}
_BROWSER_NAMES = {
    "Mobile Safari": "Safari",
    "Mobile Safari UI/WKWebView": "iOS WebView",
    "Chrome Mobile": "Chrome",
    "Chrome Mobile iOS": "Chrome",
    "Chrome Mobile WebView": "Android WebView",
    "Firefox Mobile": "Firefox",
    "Firefox iOS": "Firefox",
    "Edge Mobile": "Edge",
    "Opera Mobile": "Opera",
    "DuckDuckGo Mobile": "DuckDuckGo",
    "WeChat Browser": "WeChat",
    "Google": "Google app",
    "IE": "Internet Explorer",
    "Twitter": "X",
}
_DESKTOP_SYSTEMS = frozenset(("Windows", "macOS", "Linux", "ChromeOS", "FreeBSD", "OpenBSD", "NetBSD"))


class Agent(NamedTuple):
    """Each is empty when it is unknown."""

    # One of DEVICES.
    device: str
    # Such as Windows, macOS, Linux, ChromeOS, iOS or Android.
    os: str
    browser: str


@lru_cache(4096)
def describe(user_agent: str) -> Agent:
    browsers, systems = _extractors()
    user_agent = user_agent.encode(errors="replace").decode()  # the extractors refuse lone surrogates
    browser, system = browsers.extract(user_agent), systems.extract(user_agent)
    os = _OS_NAMES.get(system.family, system.family) if system else ""
    name = _BROWSER_NAMES.get(browser.family, browser.family) if browser else ""
    return Agent(_device(user_agent.lower(), os), os, name)


def _device(lower: str, os: str) -> str:
    if "xbox" in lower or "playstation" in lower or "nintendo" in lower:
        return "Console"
    if "tv" in lower and any(word in lower for word in ("-tv", " tv", "smarttv", "hbbtv", "appletv")):
        return "TV"
    if "ipad" in lower or (os != "Windows" and "tablet" in lower):
        return "Tablet"
    if "mobi" in lower or "iphone" in lower or "opera mini" in lower:
        return "Mobile"
    if os == "Android":  # its browsers say "Mobile" on phones, and nothing on tablets
        return "Tablet"
    return "Desktop" if os in _DESKTOP_SYSTEMS else ""


@cache
def _extractors() -> tuple[Any, Any]:
    """ua-parser's own resolver would also compile its device models, which triples the memory."""
    import ua_parser_rs
    from ua_parser.loaders import load_lazy_builtins

    browsers, systems, _ = load_lazy_builtins()
    rule = attrgetter("regex", "family", "major", "minor", "patch", "patch_minor")
    return ua_parser_rs.UserAgentExtractor(map(rule, browsers)), ua_parser_rs.OSExtractor(map(rule, systems))
