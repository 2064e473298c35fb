"""SQLite alters a column by rebuilding its table. Tortoise then forgets what hung on the old one."""

from typing import Any

from tortoise.migrations.schema_editor import SqliteSchemaEditor


class CarefulSqliteEditor(SqliteSchemaEditor):
    """Puts back a rebuilt table's indexes, unique constraints and triggers."""

    async def _remake_table(self, model: Any, *arguments: Any, **options: Any) -> None:
        table = model._meta.db_table
        before = await self._attachments(table)
        await super()._remake_table(model, *arguments, **options)
        columns = set(await self._names("SELECT name FROM pragma_table_info(?)", table))
        after = await self._attachments(table)
        for statement, needs in before.items():
            if statement not in after and needs <= columns:
                await self.client.execute_query(statement)

    async def _attachments(self, table: str) -> dict[str, set[str]]:
        """Each statement that makes one, with the columns that it needs."""
        query = "SELECT name, sql FROM sqlite_master WHERE tbl_name = ? AND type IN ('index', 'trigger')"
        attachments = {}
        for row in await self.client.execute_query_dict(query, [table]):
            columns = await self._names("SELECT name FROM pragma_index_info(?)", row["name"])
            # An index with no statement stands for a constraint. One column's is part of the column itself.
            if row["sql"]:
                attachments[row["sql"]] = set(columns)
            elif len(columns) > 1:
                name, listed = "_".join(["unique", table, *columns]), ", ".join(map(self.quote, columns))
                attachments[f'CREATE UNIQUE INDEX "{name}" ON "{table}" ({listed})'] = set(columns)
        return attachments

    async def _names(self, query: str, argument: str) -> list[str]:
        return [row["name"] for row in await self.client.execute_query_dict(query, [argument]) if row["name"]]
