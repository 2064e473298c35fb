"""Schemathesis makes up calls from the schema. Set FUZZ_EXAMPLES for a longer run."""

import asyncio
import os

import hypothesis
import schemathesis
from hypothesis import strategies
from schemathesis.graphql import nodes

from tests.security.calls import OPERATION_OF, call_with_everywhere
from tests.support.teams import add_member
from waypost.core.actor import Permission
from waypost.graph.schema import schema

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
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


def has_failed(answer):
    return answer.status_code >= 500 or '"INTERNAL"' in answer.text or '"UNAVAILABLE"' in answer.text


async def test_made_up_calls_cause_no_server_error_and_no_masked_one(world, caplog):
    operations = [found.ok() for found in schemathesis.graphql.from_file(str(schema)).get_all_operations()]
    operations.sort(key=lambda operation: operation.definition.field_name.startswith(ENDS_THE_CALLER))
    failures, answered = [], 0

    for number, operation in enumerate(operations):
        caller = await add_member(world.owner, "owner", f"fuzzer{number}@example.org", is_admin=True)
        for query in await asyncio.to_thread(examples_for, operation):
            answer = await world.site.post(query, caller.token)
            answered += bool(answer.json().get("data"))
            if has_failed(answer):
                failures.append(query)

    assert failures == [], caplog.text
    assert answered > len(operations)


async def test_awkward_values_in_every_argument_cause_none_either(world, caplog):
    names = [name for name, operation in OPERATION_OF.items() if operation != "subscription"]
    link, failures = await world.owner.link("first", "id"), []
    awkward = [
        (link["id"], "a\0b", 1),
        ("9" * 18, "İ" * 200 + "@é.ß", 2**31 - 1),
        ("-1", "%_\\'\"" * 700, -1),
    ]

    for number, name in enumerate(sorted(names, key=lambda name: name.startswith(ENDS_THE_CALLER))):
        caller = await add_member(world.owner, "owner", f"fuzzer{number}@example.org", is_admin=True)
        for values in awkward:
            answer = await world.site.post(call_with_everywhere(name, set(Permission), *values), caller.token)
            if has_failed(answer) or "data" not in answer.json():  # the latter: it never ran
                failures.append((name, values[1][:5], answer.text[:200]))

    assert failures == [], caplog.text
