import json

import pytest

from tests.support.site import CHROME
from waypost.core.agents import describe
from waypost.core.bots import BotReason, bot_name, bot_reason, is_bot, is_preview_bot
from waypost.core.visit import Visit

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
WEBVIEW = (
    "Mozilla/5.0 (Linux; Android 14; SM-S918B Build/UP1A.231005.007; wv) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Version/4.0 Chrome/126.0.6478.134 Mobile Safari/537.36"
)
ANDROID = "Mozilla/5.0 (Linux; Android 13; {}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0"
PEOPLE = {
    CHROME: ("Desktop", "Windows", "Chrome"),
    f"{CHROME} Edg/131.0.0.0": ("Desktop", "Windows", "Edge"),
    "Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0": (
        "Desktop", "Linux", "Firefox"
    ),
    "Mozilla/5.0 (Windows NT 10.0; WOW64; Trident/7.0; .NET4.0C; .NET CLR 2.0.50727; rv:11.0) like Gecko": (
        "Desktop", "Windows", "Internet Explorer"
    ),
    f"{IPHONE} Version/17.5 Mobile/15E148 Safari/604.1": ("Mobile", "iOS", "Safari"),
    f"{IPHONE} GSA/322.0.648915268 Mobile/15E148 Safari/604.1": ("Mobile", "iOS", "Google app"),
    f"{IPHONE} Mobile/15E148 Instagram 339.0.3.12.91 (iPhone15,2; iOS 17_5; en_US; en; scale=3.00)": (
        "Mobile", "iOS", "Instagram"
    ),
    f"{IPHONE} Mobile/15E148 MicroMessenger/8.0.49(0x18003137) NetType/WIFI Language/zh_CN": (
        "Mobile", "iOS", "WeChat"
    ),
    f"{WEBVIEW} musical_ly_2023504030 JsSdk/1.0 NetType/WIFI Channel/googleplay AppName/musical_ly "
    "app_version/35.4.3 ByteLocale/en BytedanceWebview/d8a21c6": ("Mobile", "Android", "TikTok"),
    f"{WEBVIEW} [FB_IAB/FB4A;FBAV/471.0.0.35.80;]": ("Mobile", "Android", "Facebook"),
    f"{IPHONE} Mobile/15E148 [Pinterest/iOS]": ("Mobile", "iOS", "Pinterest"),
    f"{IPHONE} Version/17.5 Mobile/15E148 Snapchat/12.94.0.36 (like Safari/8618.2.12.10.9, panda)": (
        "Mobile", "iOS", "Snapchat"
    ),
    f"{IPHONE} Mobile/15E148 [LinkedInApp]/9.29.8962": ("Mobile", "iOS", "iOS WebView"),
    f"{ANDROID.format('CUBOT KINGKONG 9')} Mobile Safari/537.36": ("Mobile", "Android", "Chrome"),
    f"{ANDROID.format('SM-X710')} Safari/537.36": ("Tablet", "Android", "Chrome"),
}  # fmt: skip


@pytest.mark.parametrize(("user_agent", "described"), PEOPLE.items())
def test_browsers_are_people_also_inside_apps(user_agent, described):
    assert not is_bot(Visit(user_agent=user_agent))
    assert not is_preview_bot(user_agent)
    assert describe(user_agent) == described


@pytest.mark.parametrize(
    ("visit", "name", "reason"),
    [
        (Visit(user_agent="Twitterbot/1.0"), "Twitterbot", BotReason.PREVIEW),
        (Visit(user_agent="facebookexternalhit/1.1"), "facebookexternalhit", BotReason.PREVIEW),
        (Visit(user_agent="WhatsApp/2.24.23.78 A"), "WhatsApp", BotReason.PREVIEW),
        (Visit(user_agent="Mozilla/5.0 (compatible; MJ12bot/v1.4.8)"), "MJ12bot", BotReason.CRAWLER),
        (Visit(user_agent=f"{CHROME} GTmetrix"), "GTmetrix", BotReason.CRAWLER),
        (Visit(user_agent="curl/8.5.0", head=True), "curl", BotReason.SCRIPT),
        (Visit(user_agent=" "), "", BotReason.NO_USER_AGENT),
        (Visit(user_agent=CHROME, head=True), "", BotReason.HEAD),
        (Visit(user_agent=CHROME, prefetch=True), "", BotReason.PREFETCH),
    ],
)
def test_a_bot_has_a_name_and_a_reason(visit, name, reason):
    assert is_bot(visit)
    assert (bot_name(visit.user_agent).strip(), bot_reason(visit)) == (name, reason)
    assert is_preview_bot(visit.user_agent) == (reason is BotReason.PREVIEW)


def test_at_least_97_in_100_known_crawlers_are_caught(public_data):
    listed = json.loads((public_data / "crawler-user-agents" / "crawler-user-agents.json").read_text())
    caught = [is_bot(Visit(user_agent=agent)) for crawler in listed for agent in crawler["instances"]]
    assert len(caught) > 2000
    assert sum(caught) / len(caught) >= 0.97
