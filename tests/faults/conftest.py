from contextlib import ExitStack

import pytest

from tests.faults.steps import METRICS_TOKEN
from tests.support.node import Node


@pytest.fixture
def start(tmp_path):
    """`start(**settings)` gives a running node with a data folder of its own, and the first node's key."""
    nodes = []

    def start(workers=1, wait=True, **settings):
        settings = {"secret_key": "one secret for all nodes", "metrics_token": METRICS_TOKEN, **settings}
        folder = settings.pop("data_dir", tmp_path / f"node{len(nodes)}")
        node = Node(folder, {f"WAYPOST_{name.upper()}": value for name, value in settings.items()}, workers)
        running.callback(node.close)
        nodes.append(node.start(wait))
        if wait:
            node.key = nodes[0].key if len(nodes) > 1 else node.create_user()
        return node

    with ExitStack() as running:
        yield start
