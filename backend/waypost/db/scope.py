"""The one place where queries are held to the asker's workspace."""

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
