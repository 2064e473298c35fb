"""Column types and the base class that the models share."""

from datetime import datetime
from typing import Any, Literal, TypeVar, overload

from tortoise import fields
from tortoise.models import Model

from waypost.core.instants import from_micros, to_micros

_Value = TypeVar("_Value", datetime, datetime | None)


class InstantField(fields.Field[_Value]):
    """An aware datetime, stored as microseconds: raw SQL then reads and compares it alike everywhere."""

    field_type = datetime
    SQL_TYPE = "BIGINT"

    @overload
    def __init__(self: "InstantField[datetime]", *, null: Literal[False] = False, **options: Any) -> None: ...
    @overload
    def __init__(self: "InstantField[datetime | None]", *, null: Literal[True], **options: Any) -> None: ...
    def __init__(self, *, null: bool = False, **options: Any) -> None:
        super().__init__(null=null, **options)

    def to_db_value(self, value: datetime | int | None, instance: type[Model] | Model) -> int | None:
        return to_micros(value) if isinstance(value, datetime) else value

    def to_python_value(self, value: datetime | int | None) -> datetime | None:
        return from_micros(value) if isinstance(value, int) else value


class Row(Model):
    """Tortoise's implicit key has only 32 bits."""

    id = fields.BigIntField(primary_key=True)

    class Meta:
        abstract = True
