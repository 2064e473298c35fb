"""Who clicks the demo's links. Each table gives values with their weights."""

_WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
_WINDOWS = f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {_WEBKIT} Chrome/131.0.0.0 Safari/537.36"
_MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"
_APPLE = "OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
_IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone {_APPLE}"
_ANDROID = f"Mozilla/5.0 (Linux; Android 10; K) {_WEBKIT}"

PHONES = {
    f"{_IPHONE} Version/18.1 Mobile/15E148 Safari/604.1": 24,
    f"{_ANDROID} Chrome/131.0.0.0 Mobile Safari/537.36": 20,
    f"{_IPHONE} CriOS/131.0.6778.73 Mobile/15E148 Safari/604.1": 3,
    f"{_ANDROID} SamsungBrowser/27.0 Chrome/125.0.0.0 Mobile Safari/537.36": 3,
}
AGENTS = {
    **PHONES,
    _WINDOWS: 15,
    f"{_WINDOWS} Edg/131.0.0.0": 4,
    f"{_MAC} {_WEBKIT} Chrome/131.0.0.0 Safari/537.36": 6,
    f"{_MAC} AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Safari/605.1.15": 5,
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:133.0) Gecko/20100101 Firefox/133.0": 2.5,
    "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0": 1.2,
    f"Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) {_WEBKIT} Chrome/131.0.0.0 Safari/537.36": 0.6,
    f"Mozilla/5.0 (iPad; CPU {_APPLE} Version/18.1 Mobile/15E148 Safari/604.1": 2.5,
    f"{_ANDROID} Chrome/131.0.0.0 Safari/537.36": 1,
    f"{_IPHONE} Mobile/22B83 Instagram 358.0.0.33.95 (iPhone15,2; iOS 18_1; en_US; en; scale=3.00)": 5,
    f"{_IPHONE} Mobile/22B83 [FBAN/FBIOS;FBAV/490.0.0.66.92;FBDV/iPhone14,5;FBSN/iOS;FBSV/18.1]": 2,
    "facebookexternalhit/1.1 (+http://www.facebook.com/externalhit_uatext.php)": 1.6,
    "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)": 1.2,
    "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)": 0.8,
    "WhatsApp/2.24.23.78 A": 0.7,
    "Twitterbot/1.0": 0.6,
    "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)": 0.4,
    "python-requests/2.32.3": 0.2,
    "curl/8.5.0": 0.15,
}

# A country and its Accept-Language.
HOMES = {
    ("US", "en-US,en;q=0.9"): 29,
    ("US", "es-US,es;q=0.9"): 1,
    ("GB", "en-GB,en;q=0.9"): 12,
    ("DE", "de-DE,de;q=0.9,en;q=0.8"): 10,
    ("CA", "en-CA,en;q=0.9"): 5,
    ("CA", "fr-CA,fr;q=0.9"): 1,
    ("FR", "fr-FR,fr;q=0.9"): 5.5,
    ("AU", "en-AU,en;q=0.9"): 4.5,
    ("NL", "nl-NL,nl;q=0.9"): 4,
    ("JP", "ja"): 3.5,
    ("SE", "sv-SE,sv;q=0.9"): 3,
    ("IN", "en-IN,en;q=0.9"): 2.8,
    ("BR", "pt-BR,pt;q=0.9"): 2.5,
    ("ES", "es-ES,es;q=0.9"): 2.2,
    ("IT", "it-IT,it;q=0.9"): 2,
    ("NO", "nb-NO,nb;q=0.9"): 1.6,
    ("CH", "de-CH,de;q=0.9"): 1.4,
    ("PL", "pl-PL,pl;q=0.9"): 1.2,
    ("KR", "ko-KR,ko;q=0.9"): 1,
    ("MX", "es-MX,es;q=0.9"): 0.9,
    ("ZA", "en-ZA,en;q=0.9"): 0.6,
    ("NZ", "en-NZ,en;q=0.9"): 0.6,
    # Anywhere at all.
    ("", "en-US,en;q=0.9"): 4,
}

# A referrer and the query that came with it.
ARRIVALS = {
    ("", ""): 33,
    ("https://www.google.com/", ""): 13,
    ("https://www.google.com/", "utm_source=google&utm_medium=cpc&utm_campaign=brand"): 3,
    ("https://l.instagram.com/", ""): 9,
    ("https://l.instagram.com/", "utm_source=instagram&utm_medium=paid&utm_campaign=season-sale"): 3,
    ("https://t.co/", ""): 6,
    ("https://lm.facebook.com/", "fbclid=abc"): 6,
    ("android-app://com.google.android.gm/", "utm_source=newsletter&utm_medium=email&utm_campaign=weekly"): 4,
    ("", "utm_source=newsletter&utm_medium=email&utm_campaign=welcome"): 2,
    ("https://www.youtube.com/", "utm_source=youtube&utm_medium=video&utm_campaign=field-tests"): 3,
    ("https://www.reddit.com/", ""): 3,
    ("https://www.linkedin.com/", ""): 2.5,
    ("https://www.pinterest.com/", ""): 1.5,
    ("https://chatgpt.com/", "utm_source=chatgpt.com"): 1.3,
    ("https://duckduckgo.com/", ""): 1.2,
    ("https://bsky.app/", ""): 1,
    ("https://www.bing.com/", ""): 1,
    **{
        (f"https://{topic}-{kind}.example.net/posts", ""): 1.2 / (1 + place + 6 * column)
        for place, topic in enumerate(("trail", "gear", "alpine", "camping", "ultralight", "fell"))
        for column, kind in enumerate(("notes", "forum", "weekly", "reviews", "club"))
    },
}

# From Monday, and from midnight.
WEEK = (1.05, 1.15, 1.12, 1.08, 0.95, 0.72, 0.8)
DAY = (22, 15, 11, 9, 9, 13, 24, 43, 62, 76, 82, 84, 92, 88, 80, 76, 75, 78, 84, 95, 100, 86, 60, 37)
