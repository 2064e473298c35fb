"""The one place where queries are held to the asker's workspace."""

from collections.abc import Collection
from typing import TypeVar

from tortoise.models import Model
from tortoise.queryset import QuerySet

from waypost.core.actor import Actor, Permission

M = TypeVar("M", bound=Model)


def workspace_of(actor: Actor, permission: Permission) -> int:
    """The only workspace that new rows and raw SQL may name on this actor's behalf."""
    actor.require(permission)
    return actor.workspace_id


def scoped(model: type[M], actor: Actor, permission: Permission) -> QuerySet[M]:
    return model.filter(workspace_id=workspace_of(actor, permission))


async def scoped_by_id(
    rows: QuerySet[M], workspace_id: int, ids: Collection[int], column: str = "id"
) -> dict[int, M]:
    """Sifts the rows here, since given a workspace and a list of ids, SQLite reads the whole workspace."""
    found = await rows.filter(**{f"{column}__in": ids}) if ids else []
    return {getattr(row, column): row for row in found if vars(row)["workspace_id"] == workspace_id}
