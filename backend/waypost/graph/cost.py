"""Measuring a document: its shape, and an estimate of the work that it asks for.

This runs before validation, which is the dearer step, so it must cope with any document that parses.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import graphql
from graphql import GraphQLError, GraphQLField, GraphQLSchema, language

from waypost.core.cursors import DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE
from waypost.core.errors import ErrorCode

MAX_DEPTH = 12
MAX_ALIASES = 100
MAX_SELECTIONS = 2000
MAX_COST = 250_000
# Fragments and introspection do not count as depth, and are held to this instead.
_MAX_NESTING = 120

# A unit is about the work of giving one plain value.
_TOP_LEVEL_FIELD = 200
_ROW_OF_A_BULK_CALL = 30
_ROWS_OF_AN_UNPAGED_LIST = 4
_INTROSPECTION = 50_000
_DEAR_FIELDS = {
    "__schema": _INTROSPECTION,
    "__type": 2000,
    **dict.fromkeys(("analytics", "report", "previous", "recentClicks", "series"), 5000),
}


@dataclass
class Cost:
    fixed: int = 0
    # The parts that are repeated as often as a variable says: its name, its default, and one row's cost.
    repeated: list[tuple[str, Any, "Cost"]] = field(default_factory=list)

    def given(self, variables: Mapping[str, Any]) -> int:
        parts = (
            _rows(variables.get(name, default)) * row.given(variables) for name, default, row in self.repeated
        )
        return self.fixed + sum(parts)

    def add(self, other: "Cost", times: int = 1) -> None:
        self.fixed += other.fixed * times
        for name, default, row in other.repeated:
            scaled = Cost()
            scaled.add(row, times)
            self.repeated.append((name, default, scaled))


def measure(schema: GraphQLSchema, document: language.DocumentNode) -> dict[str | None, Cost]:
    """Each operation's cost, by name. Raises if the document is past a limit on its shape."""
    meter = _Meter(schema, document)
    operations = [node for node in document.definitions if isinstance(node, language.OperationDefinitionNode)]
    return {node.name.value if node.name else None: meter.operation(node) for node in operations}


def too_much(message: str) -> GraphQLError:
    return GraphQLError(message, extensions={"code": ErrorCode.TOO_LONG.value})


class _Meter:
    def __init__(self, schema: GraphQLSchema, document: language.DocumentNode) -> None:
        self._schema = schema
        self._fragments = {
            node.name.value: node
            for node in document.definitions
            if isinstance(node, language.FragmentDefinitionNode)
        }
        self._selections = self._aliases = 0
        self._defaults: dict[str, Any] = {}

    def operation(self, node: language.OperationDefinitionNode) -> Cost:
        self._defaults = {
            each.variable.name.value: graphql.value_from_ast_untyped(each.default_value)
            for each in node.variable_definitions or ()
            if each.default_value
        }
        return self._cost(
            node.selection_set, self._schema.get_root_type(node.operation), (), 0, is_sized=False
        )

    def _cost(
        self,
        chosen: language.SelectionSetNode,
        kind: Any,
        path: tuple[str, ...],
        nesting: int,
        *,
        is_sized: bool,
    ) -> Cost:
        """`is_sized` says that the caller has counted the rows of any list that is chosen here."""
        total, is_introspection = Cost(), any(name in ("__schema", "__type") for name in path)
        if len(path) >= MAX_DEPTH and not is_introspection:
            raise too_much(f"The query's depth is past the limit of {MAX_DEPTH}.")
        for node, owner, level in self._fields(chosen, kind, nesting):
            name = node.name.value
            definition = getattr(owner, "fields", {}).get(name)
            total.fixed += _DEAR_FIELDS.get(name, 1 if path else _TOP_LEVEL_FIELD)
            if node.alias and is_introspection:
                total.fixed += _INTROSPECTION  # each can repeat the whole schema
            size, is_bulk = self._size(node, definition, owner)
            row = Cost(_ROW_OF_A_BULK_CALL if is_bulk else 0)
            is_list = definition is not None and graphql.is_list_type(
                graphql.get_nullable_type(definition.type)
            )
            if node.selection_set:
                inner = graphql.get_named_type(definition.type) if definition else None
                sized = size is not None and not is_list
                row.add(self._cost(node.selection_set, inner, (*path, name), level + 1, is_sized=sized))
            if isinstance(size, str):
                total.repeated.append((size, self._defaults.get(size), row))
            elif size is not None:
                total.add(row, size)
            else:
                total.add(row, _ROWS_OF_AN_UNPAGED_LIST if is_list and not is_sized else 1)
        return total

    def _fields(
        self, chosen: language.SelectionSetNode, kind: Any, nesting: int
    ) -> Iterator[tuple[language.FieldNode, Any, int]]:
        """With fragments spelled out, each time that they are used."""
        if nesting > _MAX_NESTING:
            raise too_much(f"The query's fragments form a cycle, or nest past the limit of {_MAX_NESTING}.")
        for node in chosen.selections:
            self._count(node)
            if isinstance(node, language.FieldNode):
                yield node, kind, nesting
                continue
            inner: Any = (
                self._fragments.get(node.name.value)
                if isinstance(node, language.FragmentSpreadNode)
                else node
            )
            if inner:
                named = (
                    self._schema.get_type(inner.type_condition.name.value) if inner.type_condition else kind
                )
                yield from self._fields(inner.selection_set, named, nesting + 1)

    def _count(self, node: language.SelectionNode) -> None:
        self._selections += 1
        self._aliases += bool(getattr(node, "alias", None))
        if self._selections > MAX_SELECTIONS:
            raise too_much(f"The query selects more than the limit of {MAX_SELECTIONS:,} fields.")
        if self._aliases > MAX_ALIASES:
            raise too_much(f"The query has more than the limit of {MAX_ALIASES} aliases.")

    def _size(
        self, node: language.FieldNode, definition: GraphQLField | None, owner: Any
    ) -> tuple[int | str | None, bool]:
        """The rows of a page or a bulk call, or the variable that gives them; and whether it is bulk."""
        arguments = definition.args if definition else {}
        lists = [
            name
            for name, each in arguments.items()
            if graphql.is_list_type(graphql.get_nullable_type(each.type))
        ]
        is_bulk = owner is self._schema.mutation_type and bool(lists)
        if not is_bulk and "first" not in arguments:
            return None, False
        name = lists[0] if is_bulk else "first"
        value = next((each.value for each in node.arguments or () if each.name.value == name), None)
        if isinstance(value, language.VariableNode):
            return value.name.value, is_bulk
        return _rows(graphql.value_from_ast_untyped(value) if value else None), is_bulk


def _rows(value: Any) -> int:
    """A size that is past its own limit counts as just at it, so that the error is the one that names it."""
    if isinstance(value, list):
        return min(len(value), 1000)
    if isinstance(value, int | float) and value >= 0:
        return max(1, int(min(value, MAX_PAGE_SIZE)))
    return DEFAULT_PAGE_SIZE
