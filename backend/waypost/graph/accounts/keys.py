from datetime import datetime
from typing import Self

import strawberry

from waypost.accounts.keys import create_key, delete_key, list_keys
from waypost.core.text import parse_id
from waypost.db.models import accounts as models
from waypost.graph.common import Payload, doc, mutation, resolver
from waypost.graph.context import Info


@strawberry.type(description="A key with which a program acts for you in one workspace.")
class ApiKey:
    id: strawberry.ID = doc("Its id.")
    name: str = doc("What you called it.")
    prefix: str = doc("The key's first characters, to know it by.")
    created_at: datetime = doc("When it was made.")

    @classmethod
    def of(cls, row: models.ApiKey) -> Self:
        return cls(id=strawberry.ID(str(row.id)), name=row.name, prefix=row.prefix, created_at=row.created_at)


@strawberry.type(description="A new API key.")
class ApiKeyPayload(Payload):
    api_key: ApiKey | None = doc("The key, as lists will show it.", default=None)
    secret: str | None = doc("The key itself. It is never shown again.", default=None)


@strawberry.input(description="A new API key.")
class ApiKeyCreateInput:
    name: str = doc("What it is for.")


@strawberry.type
class KeyQueries:
    @resolver("Your keys for this workspace, newest first.")
    async def api_keys(self, info: Info) -> list[ApiKey]:
        return [ApiKey.of(key) for key in await list_keys(info.context.actor)]


@strawberry.type
class KeyMutations:
    @mutation("Make an API key. Only a signed-in person can, so a leaked key cannot make more.")
    async def api_key_create(self, info: Info, input: ApiKeyCreateInput) -> ApiKeyPayload:
        key, secret = await create_key(info.context.actor, input.name)
        return ApiKeyPayload(api_key=ApiKey.of(key), secret=secret)

    @mutation("Revoke an API key at once.")
    async def api_key_delete(self, info: Info, id: strawberry.ID) -> Payload:
        await delete_key(info.context.actor, parse_id(id))
        return Payload()
