"""API keys. Only a hash is stored, so a key is seen once."""

import secrets
from hashlib import sha256

from waypost.core.actor import WORKSPACE_PERMISSIONS, Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.text import clean_line
from waypost.db import sql
from waypost.db.models.accounts import ApiKey
from waypost.db.scope import scoped, workspace_of

KEY_PREFIX = "wp_"
MAX_KEYS = 100


async def create_key(actor: Actor, name: str) -> tuple[ApiKey, str]:
    workspace_id = workspace_of(actor, Permission.ACCOUNT)
    name = clean_line(name, "name", 100)
    if not name:
        raise Refusal(ErrorCode.INVALID, "Give the key a name, to tell it from your others.", "name")
    if len(await list_keys(actor)) >= MAX_KEYS:
        raise Refusal(ErrorCode.INVALID, f"You have {MAX_KEYS} keys, which is the limit. Delete one first.")
    secret = KEY_PREFIX + secrets.token_hex(20)
    key = await ApiKey.create(
        user_id=actor.user_id,
        workspace_id=workspace_id,
        name=name,
        prefix=secret[:9],
        secret_hash=_hash(secret),
    )
    return key, secret


async def list_keys(actor: Actor) -> list[ApiKey]:
    return await scoped(ApiKey, actor, Permission.ACCOUNT).filter(user_id=actor.user_id).order_by("-id")


async def delete_key(actor: Actor, key_id: int) -> None:
    if not await scoped(ApiKey, actor, Permission.ACCOUNT).filter(user_id=actor.user_id, id=key_id).delete():
        raise Refusal(ErrorCode.NOT_FOUND, "There is no such key.", "id")


async def key_actor(secret: str) -> Actor | None:
    query = "SELECT user_id, workspace_id FROM api_keys WHERE secret_hash = $1"
    rows = await sql.look_up(query, _hash(secret))
    return Actor(rows[0][0], rows[0][1], WORKSPACE_PERMISSIONS) if rows else None


def _hash(secret: str) -> str:
    # A key is 160 random bits, so a slow hash would add nothing.
    return sha256(secret.encode()).hexdigest()
