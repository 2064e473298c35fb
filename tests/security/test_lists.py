"""The work that lists make, with every field selected."""

import graphql
import pytest

from tests.security.calls import OPERATION_OF, SCHEMA, call
from tests.security.declared import ADMIN, FIELDS
from tests.security.world import furnish
from waypost.core.actor import Permission
from waypost.db import sqlite
from waypost.graph.cost import MAX_COST, measure

EVERYTHING = set(Permission)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_no_list_makes_a_query_for_each_row(world, monkeypatch):
    statements = []

    def count(method):
        original = getattr(sqlite.Client, method)

        async def counted(self, sql, *values):
            if "installation" not in sql and "changes WHERE id >" not in sql:  # following the change log
                statements.append(sql)
            return await original(self, sql, *values)

        monkeypatch.setattr(sqlite.Client, method, counted)

    async def counts():
        found, link = {}, await world.owner.link("first", "id")
        for name in (name for name, operation in OPERATION_OF.items() if operation == "query"):
            is_for_owners = FIELDS[name].allows(EVERYTHING - {ADMIN})
            caller, held = (world.owner, EVERYTHING - {ADMIN}) if is_for_owners else (world.admin, EVERYTHING)
            statements.clear()
            await caller.site.post(call(name, held, link["id"], linkId=None), caller.token)
            found[name] = len(statements)
        return found

    for method in ("fetch", "look_up", "execute_query", "execute_query_dict"):
        count(method)
    few = await counts()
    for number in range(5):
        await furnish(world.owner, world.admin, f"more{number}")
        await world.owner.update(await world.owner.link("first"), title=f"Title {number}")

    many = await counts()

    assert few["links"] > 2
    assert {name: (few[name], many[name]) for name in few if many[name] > few[name] + 2} == {}


def test_the_largest_page_or_bulk_call_fits_the_cost_limit_with_every_field():
    costs = {}
    for name in OPERATION_OF:
        rows = 1000 if name.startswith("linkBulk") else 1
        [cost] = measure(SCHEMA, graphql.parse(call(name, EVERYTHING, 1, first=500, rows=rows))).values()
        costs[name] = cost.given({})

    assert costs["linkBulkCreate"] > costs["links"] > 20 * costs["linkCreate"]
    assert {name: cost for name, cost in costs.items() if cost > MAX_COST} == {}
