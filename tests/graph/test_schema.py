from pathlib import Path

from graphql import build_schema

from waypost.graph.schema import schema

EXPORTED = (Path(__file__).parents[2] / "schema.graphql").read_text()


def test_the_exported_schema_is_the_codes():
    assert f"{schema}\n" == EXPORTED, "Run scripts/generate."


def test_every_field_has_a_description():
    types = [kind for name, kind in build_schema(EXPORTED).type_map.items() if not name.startswith("__")]

    bare = [
        f"{kind.name}.{name}"
        for kind in types
        for name, field in getattr(kind, "fields", {}).items()
        if not field.description
    ]

    assert bare == []
