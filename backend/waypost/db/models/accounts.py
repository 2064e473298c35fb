from tortoise import fields

from waypost.core.actor import Role
from waypost.core.instants import utc_now
from waypost.db.fields import InstantField, Row


class User(Row):
    email = fields.CharField(254, unique=True)
    # None for someone who has only single sign-on, or has yet to choose a password.
    password_hash = fields.TextField(null=True)
    is_admin = fields.BooleanField(default=False)
    created_at = InstantField(default=utc_now)
    suspended_at = InstantField(null=True)
    totp_secret = fields.CharField(32, null=True)
    # The 30-second step of the last code accepted, so that no code works twice.
    totp_step = fields.BigIntField(db_default=0)
    oidc_issuer = fields.TextField(null=True)
    oidc_subject = fields.CharField(255, null=True, db_index=True)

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
    role = fields.CharEnumField(Role, max_length=10, default=Role.OWNER)
    created_at = InstantField(default=utc_now)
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
    # The one last chosen, where a new tab starts. Each access token names its own.
    workspace_id = fields.BigIntField()
    # Counts refreshes. Only the refresh token that carries the current number is good.
    generation = fields.IntField(default=0)
    created_at = InstantField(default=utc_now)
    refreshed_at = InstantField(default=utc_now)
    address = fields.CharField(64)
    user_agent = fields.TextField()
    user_id: int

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
    # Names of permissions, separated by spaces. None is whatever the owner's role allows.
    scopes = fields.TextField(null=True)
    created_at = InstantField(default=utc_now)
    expires_at = InstantField(null=True)
    last_used_at = InstantField(null=True)
    user_id: int
    workspace_id: int

    class Meta:
        table = "api_keys"


class RecoveryCode(Row):
    user: fields.ForeignKeyRelation[User] = fields.ForeignKeyField(
        "waypost.User", related_name=False, db_index=True
    )
    code_hash = fields.CharField(64)

    class Meta:
        table = "recovery_codes"


class Invitation(Row):
    workspace: fields.ForeignKeyRelation[Workspace] = fields.ForeignKeyField(
        "waypost.Workspace", related_name=False
    )
    inviter: fields.ForeignKeyRelation[User] = fields.ForeignKeyField("waypost.User", related_name=False)
    email = fields.CharField(254, db_index=True)
    role = fields.CharEnumField(Role, max_length=10)
    secret_hash = fields.CharField(64, unique=True)
    expires_at = InstantField()
    workspace_id: int
    inviter_id: int

    class Meta:
        table = "invitations"
        unique_together = (("workspace", "email"),)


class AuditEvent(Row):
    """It holds names, not references, so that it outlives the people and things that it is about."""

    at = InstantField(default=utc_now, db_index=True)
    action = fields.CharField(40)
    # Empty for the command line.
    by = fields.CharField(254)
    address = fields.CharField(64)
    subject = fields.TextField()
    workspace_id = fields.BigIntField(null=True)

    class Meta:
        table = "audit_events"
        indexes = (("workspace_id", "id"), ("action", "id"))
