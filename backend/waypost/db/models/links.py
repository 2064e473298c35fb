from typing import Any

from tortoise import fields
from tortoise.models import Model

from waypost.db.fields import InstantField, Row
from waypost.db.models.accounts import Workspace


class Domain(Row):
    # Empty for the default domain, whose host is the base URL's: changing that keeps every link.
    host = fields.CharField(253, unique=True)

    class Meta:
        table = "domains"


class Link(Model):
    # The number of the change that created it.
    id = fields.BigIntField(primary_key=True, generated=False)
    workspace: fields.ForeignKeyRelation[Workspace] = fields.ForeignKeyField(
        "waypost.Workspace", related_name=False, on_delete=fields.RESTRICT
    )
    domain: fields.ForeignKeyRelation[Domain] = fields.ForeignKeyField(
        "waypost.Domain", related_name=False, on_delete=fields.RESTRICT
    )
    creator_id = fields.BigIntField(null=True)
    slug = fields.TextField()
    destination = fields.TextField()
    title = fields.TextField(null=True)
    paused = fields.BooleanField(default=False)
    starts_at = InstantField(null=True)
    expires_at = InstantField(null=True)
    created_at = InstantField()
    deleted_at = InstantField(null=True)
    workspace_id: int
    domain_id: int

    class Meta:
        table = "links"
        indexes = (("workspace_id", "created_at", "id"),)


class Alias(Row):
    """A slug that reaches a link. It outlives the link's renaming and deletion, as printed codes do."""

    # The domain and the folded slug; see core.resolve.key_of.
    key = fields.CharField(800)
    slug = fields.CharField(200)
    custom = fields.BooleanField()
    link: fields.ForeignKeyRelation[Link] = fields.ForeignKeyField(
        "waypost.Link", related_name=False, on_delete=fields.RESTRICT, db_index=True
    )
    link_id: int

    class Meta:
        table = "aliases"
        unique_together = (("key", "slug"),)


class Change(Model):
    """The log of edits: each link's history, and what tells caches that they are out of date."""

    id = fields.BigIntField(primary_key=True, generated=False)
    at = InstantField()
    action = fields.CharField(20)
    workspace_id = fields.BigIntField(null=True)
    link_id = fields.BigIntField(null=True, db_index=True)
    user_id = fields.BigIntField(null=True)
    # The link as this change left it.
    snapshot: fields.Field[dict[str, Any]] = fields.JSONField(null=True)
    # The cache keys that it outdates, one a line, and whether all were free before.
    keys = fields.TextField()
    were_free = fields.BooleanField()

    class Meta:
        table = "changes"
        indexes = (("were_free", "id"),)
