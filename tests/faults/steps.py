"""What the tests of real processes do to a node. `node.key` is an API key."""

import time

import psutil

from tests.support.load import BROWSER_HEADERS
from tests.support.processes import wait_until

_CREATE = "mutation($input: LinkCreateInput!) { linkCreate(input: $input) { link { id } } }"
_UPDATE = (
    "mutation($id: ID!, $input: LinkUpdateInput!) { linkUpdate(id: $id, input: $input) { link { id } } }"
)
METRICS_TOKEN = "a token for the metrics"


def create(node, slug, **fields):
    fields = {"destination": f"https://example.com/{slug}", "slug": slug, **fields}
    return node.graphql(_CREATE, {"input": fields}, node.key)["linkCreate"]["link"]["id"]


def update(node, link_id, **fields):
    assert node.graphql(_UPDATE, {"id": link_id, "input": fields}, node.key)["linkUpdate"]["link"]


def location(node, slug):
    """Where a person is sent, or else the answer's status."""
    answer = node.http.get(f"/{slug}", headers=BROWSER_HEADERS)
    return answer.headers.get("location", answer.status_code)


def clicks(node):
    links = node.graphql("{ links { nodes { clicks } } }", key=node.key)["links"]["nodes"]
    return sum(link["clicks"] for link in links)


def wait_for_clicks(node, at_least, at_most=None):
    """The count must reach `at_least`, and then rest at no more than `at_most`, or at exactly that."""
    wait_until(lambda: clicks(node) >= at_least, f"{at_least} clicks", 60, interval=0.2)
    time.sleep(0.7)
    assert at_least <= clicks(node) <= (at_most or at_least)


def metric(node, name):
    text = node.http.get("/-/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    [value] = [line.rpartition(" ")[2] for line in text.splitlines() if line.startswith(f"waypost_{name} ")]
    return float(value)


def wait_for_state(node, **expected):
    """Until /-/ready says so, as in `database="up"`."""
    wait_until(lambda: expected.items() <= node.http.get("/-/ready").json().items(), str(expected), 30)


def servers_and_background(node):
    def listens(process):
        return any(link.status == psutil.CONN_LISTEN for link in process.net_connections())

    children = node.children()
    return [child for child in children if listens(child)], [
        child for child in children if not listens(child)
    ]
