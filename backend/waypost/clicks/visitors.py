"""Counting visitors without keeping anything that tells who they were."""

import secrets
from collections.abc import Iterable
from hashlib import blake2b
from operator import itemgetter
from typing import NamedTuple

from waypost.core.days import HOUR, day_start
from waypost.core.instants import now_micros
from waypost.core.visit import Click
from waypost.db import sql
from waypost.db.click_sql import numbers

# Short of 48 hours, to leave the job that destroys salts time to come round.
_SALT_LIFE = 47 * HOUR
_FORGET_AT_ONCE = 5000


class Salt(NamedTuple):
    secret: str
    expires_at: int


async def salt_for(workspace_id: int, zone: str, day: int) -> Salt:
    """All nodes share it. Clicks that arrive after their day's salt is gone get a new, brief one."""
    find = "SELECT salt, expires_at FROM visitor_salts WHERE workspace_id = $1 AND day = $2"
    while not (rows := await sql.fetch(find, workspace_id, day)):
        now = now_micros()
        expires_at = max(min(day_start(zone, day), now) + _SALT_LIFE, now + HOUR)
        add = """
            INSERT INTO visitor_salts (workspace_id, day, salt, expires_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT DO NOTHING
        """
        await sql.fetch(add, workspace_id, day, secrets.token_hex(16), expires_at)
    return Salt(*rows[0])


def hash_visitors(clicks: Iterable[Click], salt: Salt) -> list[int]:
    """The link is part of the hash, so that nobody can be followed from one link to another."""
    salted = blake2b(key=salt.secret.encode(), digest_size=8)
    hashes = []
    for click in clicks:
        digest = salted.copy()
        digest.update(
            f"{click.link_id} {click.visit.address} {click.visit.user_agent}".encode(errors="replace")
        )
        hashes.append(int.from_bytes(digest.digest(), signed=True))
    return hashes


async def note_visitors(salt: Salt, hashes: list[int]) -> set[int]:
    """Gives those that had been seen before."""
    query = f"""
        INSERT INTO seen_visitors (expires_at, visitor) SELECT $1, value FROM {numbers("$2")} WHERE true
        ON CONFLICT DO NOTHING RETURNING visitor
    """
    new = await sql.fetch(query, salt.expires_at, hashes) if hashes else []
    return set(hashes).difference(map(itemgetter(0), new))


async def forget_visitors(now: int) -> bool:
    """Destroy the salts that are due, and some of the hashes noted under them. True if more are left."""
    await sql.fetch("DELETE FROM visitor_salts WHERE expires_at <= $1", now)
    [(oldest,)] = await sql.fetch("SELECT min(expires_at) FROM seen_visitors")
    if oldest is None or oldest > now:
        return False
    query = f"""
        DELETE FROM seen_visitors WHERE expires_at = $1 AND visitor <= (
            SELECT max(visitor) FROM (
                SELECT visitor FROM seen_visitors WHERE expires_at = $1
                ORDER BY visitor LIMIT {_FORGET_AT_ONCE}
            ) AS lowest
        )
    """
    await sql.fetch(query, oldest)
    return True


async def forget_visitors_before(workspace_id: int, day: int) -> None:
    """Destroy salts early, for one who knows that no more clicks of their days will come."""
    ended = "DELETE FROM visitor_salts WHERE workspace_id = $1 AND day < $2 RETURNING expires_at"
    for (expires_at,) in await sql.fetch(ended, workspace_id, day):
        unshared = "NOT EXISTS (SELECT 1 FROM visitor_salts WHERE expires_at = $1)"
        await sql.fetch(f"DELETE FROM seen_visitors WHERE expires_at = $1 AND {unshared}", expires_at)
