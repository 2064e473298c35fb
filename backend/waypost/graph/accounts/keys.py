from datetime import datetime
from typing import Self

import strawberry

from waypost.accounts.keys import create_key, delete_key, key_permissions, list_keys
from waypost.core.actor import Permission, Role
from waypost.core.text import parse_id
from waypost.db.models import accounts as models
from waypost.graph.common import Payload, doc, id_of, mutation, resolver
from waypost.graph.context import Info


@strawberry.type(description="A key with which a program acts for you in one workspace.")
class ApiKey:
    id: strawberry.ID = doc("Its id.")
    name: str = doc("What you called it.")
    prefix: str = doc("The key's first characters, to know it by.")
    scopes: list[Permission] = doc("What it may do now: its scopes, as far as your role allows.")
    created_at: datetime = doc("When it was made.")
    expires_at: datetime | None = doc("When it stops working, if ever.")
    last_used_at: datetime | None = doc("When it was last used, to the minute.")

    @classmethod
    def of(cls, row: models.ApiKey, role: Role) -> Self:
        allowed = key_permissions(role, row.scopes)
        return cls(
            id=id_of(row),
            name=row.name,
            prefix=row.prefix,
            scopes=[permission for permission in Permission if permission in allowed],
            created_at=row.created_at,
            expires_at=row.expires_at,
            last_used_at=row.last_used_at,
        )


@strawberry.type(description="A new API key.")
class ApiKeyPayload(Payload):
    api_key: ApiKey | None = doc("The key, as lists will show it.", default=None)
    secret: str | None = doc("The key itself. It is never shown again.", default=None)


@strawberry.input(description="A new API key.")
class ApiKeyCreateInput:
    name: str = doc("What it is for.")
    scopes: list[Permission] | None = doc(
        "What it may do; LINKS_WRITE includes LINKS_READ. Unless given, whatever your role allows.",
        default=None,
    )
    expires_at: datetime | None = doc("When it stops working. Never, unless given.", default=None)


@strawberry.type
class KeyQueries:
    @resolver("Your keys for this workspace, newest first.")
    async def api_keys(self, info: Info) -> list[ApiKey]:
        actor = info.context.actor
        return [ApiKey.of(key, actor.role) for key in await list_keys(actor)]


@strawberry.type
class KeyMutations:
    @mutation("Make an API key. Only a signed-in person can, so a leaked key cannot make more.")
    async def api_key_create(self, info: Info, input: ApiKeyCreateInput) -> ApiKeyPayload:
        actor = info.context.actor
        key, secret = await create_key(actor, input.name, input.scopes, input.expires_at)
        return ApiKeyPayload(api_key=ApiKey.of(key, actor.role), secret=secret)

    @mutation("Revoke an API key at once.")
    async def api_key_delete(self, info: Info, id: strawberry.ID) -> Payload:
        await delete_key(info.context.actor, parse_id(id))
        return Payload()
