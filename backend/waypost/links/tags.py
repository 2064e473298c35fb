"""Tags' names, and keeping `tags` and `link_tags` in step with the names on each link."""

from collections import defaultdict
from collections.abc import Sequence

from waypost.core.errors import ErrorCode, Refusal
from waypost.core.slugs import compose
from waypost.core.text import clean_line
from waypost.db import sql
from waypost.db.models.links import Link

MAX_TAGS = 50
MAX_TAG_LENGTH = 100


def tag_key(name: str) -> str:
    return name.casefold()


def clean_tag(name: str, field: str = "tags") -> str:
    return compose(clean_line(name, field, MAX_TAG_LENGTH))


def clean_tags(names: Sequence[str]) -> tuple[str, ...]:
    """In the order given, without blanks and without repeats in another case."""
    by_key: dict[str, str] = {}
    for name in names:
        if tag := clean_tag(name):
            by_key.setdefault(tag_key(tag), tag)
        if len(by_key) > MAX_TAGS:
            raise Refusal(ErrorCode.TOO_LONG, f"A link has at most {MAX_TAGS} tags.", "tags")
    return tuple(by_key.values())


async def attach_tags(links: Sequence[Link]) -> None:
    """Inside an edit. Makes the tags that are new, and gives the rest the workspace's own spelling."""
    by_workspace = defaultdict(list)
    for link in links:
        if link.tags:
            by_workspace[link.workspace_id].append(link)
    rows = []
    for workspace_id, tagged in by_workspace.items():
        known = await _find_or_make(workspace_id, [name for link in tagged for name in link.tags])
        for link in tagged:
            tags = [known[tag_key(name)] for name in link.tags]
            vars(link)["tags"] = tuple([name for _, name in tags])
            rows += [(link.id, tag_id) for tag_id, _ in tags]
    await sql.insert("link_tags", ("link_id", "tag_id"), rows)


async def detach_tags(links: Sequence[Link]) -> None:
    if links:
        await sql.fetch(
            f"DELETE FROM link_tags WHERE link_id {sql.one_of('$1')}", [link.id for link in links]
        )


async def _find_or_make(workspace_id: int, names: Sequence[str]) -> dict[str, tuple[int, str]]:
    by_key = {tag_key(name): name for name in reversed(names)}
    query = f"SELECT key, id, name FROM tags WHERE workspace_id = $1 AND key {sql.one_of('$2')}"
    rows = await sql.fetch(query, workspace_id, list(by_key))
    if missing := sorted(by_key.keys() - {row[0] for row in rows}):
        new = [(workspace_id, key, by_key[key]) for key in missing]
        await sql.insert("tags", ("workspace_id", "key", "name"), new)
        rows += await sql.fetch(query, workspace_id, missing)
    return {row[0]: (row[1], row[2]) for row in rows}
