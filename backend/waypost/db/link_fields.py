"""Columns that hold a link's lists and parts as JSON text. An empty one is NULL."""

from typing import Any, ClassVar, TypeVar

import msgspec
from tortoise import fields
from tortoise.models import Model

from waypost.core.records import Card
from waypost.core.routing import Rule, Variant

T = TypeVar("T")


class PackedField(fields.Field[T]):
    field_type = object
    SQL_TYPE = "TEXT"
    decoder: ClassVar[msgspec.json.Decoder[Any]]
    empty: ClassVar[Any] = ()

    def to_db_value(self, value: Any, instance: type[Model] | Model | None = None) -> str | None:
        return msgspec.json.encode(value).decode() if value else None

    def to_python_value(self, value: Any) -> Any:
        return self.decoder.decode(value) if isinstance(value, str) else value or self.empty


class NamesField(PackedField[tuple[str, ...]]):
    decoder = msgspec.json.Decoder(tuple[str, ...])


class RulesField(PackedField[tuple[Rule, ...]]):
    decoder = msgspec.json.Decoder(tuple[Rule, ...])


class VariantsField(PackedField[tuple[Variant, ...]]):
    decoder = msgspec.json.Decoder(tuple[Variant, ...])


class CardField(PackedField[Card | None]):
    decoder = msgspec.json.Decoder(Card)
    empty = None
