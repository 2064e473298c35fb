from tortoise import fields

from waypost.core.instants import utc_now
from waypost.db.fields import InstantField, Row


class User(Row):
    email = fields.CharField(254, unique=True)
    password_hash = fields.TextField()
    is_admin = fields.BooleanField(default=False)
    created_at = InstantField(default=utc_now)

    class Meta:
        table = "users"


class Workspace(Row):
    name = fields.CharField(100)
    time_zone = fields.CharField(64, default="UTC")
    created_at = InstantField(default=utc_now)

    class Meta:
        table = "workspaces"


class Membership(Row):
    user: fields.ForeignKeyRelation[User] = fields.ForeignKeyField("waypost.User", related_name=False)
    workspace: fields.ForeignKeyRelation[Workspace] = fields.ForeignKeyField(
        "waypost.Workspace", related_name=False, db_index=True
    )
    user_id: int
    workspace_id: int

    class Meta:
        table = "memberships"
        unique_together = (("user", "workspace"),)


class Session(Row):
    # Tokens name a session by this random value, because a restore makes ids come round again.
    public_id = fields.CharField(32, unique=True)
    user: fields.ForeignKeyRelation[User] = fields.ForeignKeyField(
        "waypost.User", related_name=False, db_index=True
    )
    workspace: fields.ForeignKeyRelation[Workspace] = fields.ForeignKeyField(
        "waypost.Workspace", related_name=False
    )
    # Counts refreshes. Only the refresh token that carries the current number is good.
    generation = fields.IntField(default=0)
    created_at = InstantField(default=utc_now)
    refreshed_at = InstantField(default=utc_now)
    user_id: int
    workspace_id: int

    class Meta:
        table = "sessions"


class ApiKey(Row):
    user: fields.ForeignKeyRelation[User] = fields.ForeignKeyField(
        "waypost.User", related_name=False, db_index=True
    )
    workspace: fields.ForeignKeyRelation[Workspace] = fields.ForeignKeyField(
        "waypost.Workspace", related_name=False
    )
    name = fields.CharField(100)
    prefix = fields.CharField(16)
    secret_hash = fields.CharField(64, unique=True)
    created_at = InstantField(default=utc_now)
    user_id: int
    workspace_id: int

    class Meta:
        table = "api_keys"
