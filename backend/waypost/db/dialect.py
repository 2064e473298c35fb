"""What each database's client adds to Tortoise's own."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

from tortoise.backends.base.client import BaseDBAsyncClient

# A row of either driver: read by column name or position, and accepted by dict().
Record = Any
Rows = Sequence[Sequence[Any]]


class Dialect(Protocol):
    def transaction(self) -> AbstractAsyncContextManager[BaseDBAsyncClient]: ...

    def one_of(self, placeholder: str) -> str: ...

    async def fetch(self, sql: str, values: Sequence[Any]) -> list[Record]: ...

    async def look_up(self, sql: str, values: Sequence[Any]) -> list[Record]: ...

    async def run_many(self, sql: str, rows: Rows) -> None: ...

    async def insert(self, table: str, columns: Sequence[str], rows: Rows) -> None: ...
