"""Schemathesis makes up calls from the schema. Set FUZZ_EXAMPLES for a longer run."""

import asyncio
import os

import hypothesis
import schemathesis
from hypothesis import strategies
from schemathesis.graphql import nodes

from tests.support.teams import add_member
from waypost.graph.schema import schema

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "4"))
# Tried last, each with a caller of its own, since they may end whoever calls them.
ENDS_THE_CALLER = ("session", "user", "member", "workspaceLeave", "workspaceDelete")
_examples = {}

schemathesis.graphql.scalar("BigInt", strategies.integers(-(2**70), 2**70).map(nodes.Int))


def examples_for(operation):
    """Making them takes longer than running them, so both databases share them."""
    if operation.label in _examples:
        return _examples[operation.label]
    found = _examples[operation.label] = []

    @hypothesis.settings(
        max_examples=EXAMPLES,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(operation.as_strategy())
    def collect(case):
        found.append(case.body)

    collect()
    return found


async def test_made_up_calls_cause_no_server_error_and_no_masked_one(world, caplog):
    operations = [found.ok() for found in schemathesis.graphql.from_file(str(schema)).get_all_operations()]
    operations.sort(key=lambda operation: operation.definition.field_name.startswith(ENDS_THE_CALLER))
    failures, answered = [], 0

    for number, operation in enumerate(operations):
        caller = await add_member(world.owner, "owner", f"fuzzer{number}@example.org", is_admin=True)
        for query in await asyncio.to_thread(examples_for, operation):
            answer = await world.site.post(query, caller.token)
            answered += bool(answer.json().get("data"))
            if answer.status_code >= 500 or '"INTERNAL"' in answer.text or '"UNAVAILABLE"' in answer.text:
                failures.append(query)

    assert failures == [], caplog.text
    assert answered > len(operations)
