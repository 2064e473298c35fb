"""Usage: yourls_client.py BASE_URL KEY. Prints what each call gave, as JSON."""

import json
import sys

import pyourls3
from pyourls3.exceptions import Pyourls3APIError


def failure(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except Pyourls3APIError as error:
        return f"refused: {error}"


base_url, key = sys.argv[1:]
api = pyourls3.Yourls(base_url, key=key)
seen = {
    "created": api.shorten("https://example.com/a?b=1&c=2", keyword="a", title="Café"),
    "taken": failure(api.shorten, "https://example.com/other", keyword="a"),
    "expanded": [api.expand("a"), api.expand(f"{base_url}/a")],
    "missing": failure(api.expand, "nothing"),
    "link": api.url_stats("a"),
    "stats": api.stats(),
    "wrongKey": failure(pyourls3.Yourls, base_url, key="wrong"),
}
print(json.dumps(seen))
