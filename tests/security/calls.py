"""A call of any field, made up from the schema."""

from datetime import UTC, datetime

import graphql

from tests.security.declared import INNER_FIELDS
from tests.support.teams import Name, literal
from waypost.graph.schema import schema as strawberry_schema

SCHEMA = strawberry_schema._schema
ROOTS = {
    "query": SCHEMA.query_type,
    "mutation": SCHEMA.mutation_type,
    "subscription": SCHEMA.subscription_type,
}
OPERATION_OF = {name: operation for operation, root in ROOTS.items() for name in root.fields}

_TODAY = datetime.now(UTC).date().isoformat()
_SCALARS = {"String": "text", "Boolean": True, "Int": 1, "BigInt": 1, "Date": _TODAY}
_NAMED = {
    "slug": "first",
    "email": "someone@example.net",
    "destination": "https://example.net/",
    "url": "https://example.net/",
    "host": "go.example.net",
    "hosts": ["blocked.example"],
    "add": ["tag"],
}
# Optional, but they are how a call would reach into a workspace or change something there.
_ALSO = ("linkId", "workspaceId", "add", "title", "rootUrl", "enabled")


def call(name, permissions, row_id, **named):
    """With `row_id` for every id, and selecting all that someone with these permissions may."""
    operation = OPERATION_OF[name]
    values = {**_SCALARS, **_NAMED, "ID": str(row_id), **named}
    return f"{operation} {{ {_field(name, ROOTS[operation].fields[name], permissions, values, ())} }}"


def call_with_everywhere(name, permissions, row_id, text, number):
    """With the optional arguments too, and the same text and number wherever one fits."""
    odd = {**dict.fromkeys(set(_NAMED) - {"hosts", "add"}, text), "hosts": [text], "add": [text]}
    moments = {"DateTime": "9999-12-31T23:59:59-23:00", "Time": "23:59:59", "Float": 1e308}
    return call(name, permissions, row_id, **odd, **moments, String=text, Int=number, everything=True)


def _field(name, field, permissions, values, above):
    arguments = literal(_inputs(field.args, values))[1:-1]
    text = f"{name}({arguments})" if arguments else name
    kind = graphql.get_named_type(field.type)
    if graphql.is_leaf_type(kind):
        return text
    inner = [
        _field(inner_name, inner, permissions, values, (*above, kind))
        for inner_name, inner in kind.fields.items()
        if graphql.get_named_type(inner.type) not in (*above, kind)
        and _may_select(kind, inner_name, permissions)
    ]
    return f"{text} {{ {' '.join(inner)} }}"


def _may_select(kind, name, permissions):
    declared = INNER_FIELDS.get(f"{kind.name}.{name}")
    return declared is None or declared[0].allows(permissions)


def _inputs(fields, values):
    return {
        name: _value(name, field.type, values)
        for name, field in fields.items()
        if "everything" in values
        or graphql.is_required_argument(field)
        or name in _ALSO
        or (name == "first" and name in values)
    }


def _value(name, kind, values):
    kind = graphql.get_nullable_type(kind)
    if name in values and not graphql.is_enum_type(kind):
        return values[name]
    if graphql.is_list_type(kind):
        return [_value("", kind.of_type, values)] * values.get("rows", 1)
    if graphql.is_input_object_type(kind):
        return _inputs(kind.fields, values)
    return Name(next(iter(kind.values))) if graphql.is_enum_type(kind) else values[kind.name]
