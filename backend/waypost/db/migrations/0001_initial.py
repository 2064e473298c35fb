import functools
from json import dumps, loads

from tortoise import fields, migrations
from tortoise.fields.base import OnDelete
from tortoise.indexes import Index
from tortoise.migrations import operations as ops

from waypost.core.actor import Role
from waypost.core.instants import utc_now
from waypost.db.fields import InstantField
from waypost.db.link_fields import CardField, NamesField, RulesField, VariantsField


class Migration(migrations.Migration):
    initial = True

    operations = [
        ops.CreateModel(
            name="AuditEvent",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("at", InstantField(default=utc_now, db_index=True, null=False)),
                ("action", fields.CharField(max_length=40)),
                ("by", fields.CharField(max_length=254)),
                ("address", fields.CharField(max_length=64)),
                ("subject", fields.TextField(unique=False)),
                ("workspace_id", fields.BigIntField(null=True)),
            ],
            options={
                "table": "audit_events",
                "app": "waypost",
                "indexes": [Index(fields=["workspace_id", "id"]), Index(fields=["action", "id"])],
                "pk_attr": "id",
                "table_description": "It holds names, not references, so that it outlives the people and things that it is about.",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Change",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("at", InstantField(null=False)),
                ("action", fields.CharField(max_length=20)),
                ("workspace_id", fields.BigIntField(null=True)),
                ("link_id", fields.BigIntField(null=True, db_index=True)),
                ("user_id", fields.BigIntField(null=True)),
                (
                    "snapshot",
                    fields.JSONField(
                        null=True, encoder=functools.partial(dumps, separators=(",", ":")), decoder=loads
                    ),
                ),
                ("keys", fields.TextField(unique=False)),
                ("were_free", fields.BooleanField()),
            ],
            options={
                "table": "changes",
                "app": "waypost",
                "indexes": [Index(fields=["were_free", "id"])],
                "pk_attr": "id",
                "table_description": "The log of edits: each link's history, and what tells caches that they are out of date.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="CheckSchedule",
            fields=[
                (
                    "workspace_id",
                    fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True),
                ),
                ("due_at", InstantField(null=False)),
                ("after_created_at", fields.BigIntField(db_default=0)),
                ("after_link_id", fields.BigIntField(db_default=0)),
            ],
            options={
                "table": "check_schedules",
                "app": "waypost",
                "pk_attr": "workspace_id",
                "table_description": "A workspace that wants its destinations checked, and how far the present round has come.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="ClickState",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("last_click_id", fields.BigIntField(db_default=0)),
                ("first_raw_day", fields.IntField(db_default=0)),
                ("revision", fields.BigIntField(db_default=0)),
            ],
            options={
                "table": "click_state",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "A single row. Whatever writes clicks or rollups locks it first.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="ClickValue",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("dimension", fields.SmallIntField()),
                ("value", fields.CharField(max_length=200)),
                ("workspace_id", fields.BigIntField()),
                ("day", fields.IntField()),
            ],
            options={
                "table": "click_values",
                "app": "waypost",
                "unique_together": (("value", "dimension"),),
                "indexes": [Index(fields=["workspace_id", "day", "dimension"])],
                "pk_attr": "id",
                "table_description": "A country, a referrer or the like, which clicks and rollups name by number.",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Domain",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("host", fields.CharField(unique=True, max_length=253)),
                ("root_url", fields.TextField(null=True, unique=False)),
                ("not_found_url", fields.TextField(null=True, unique=False)),
                ("removed_at", InstantField(null=True)),
            ],
            options={"table": "domains", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="ImportedTotal",
            fields=[
                ("link_id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("workspace_id", fields.BigIntField()),
                ("clicks", fields.BigIntField()),
                ("bot_clicks", fields.BigIntField(db_default=0)),
            ],
            options={
                "table": "imported_totals",
                "app": "waypost",
                "indexes": [Index(fields=["workspace_id", "clicks"])],
                "pk_attr": "link_id",
                "table_description": "The part of a link's counts that came from another shortener, with no dates.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="Installation",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("identity", fields.CharField(max_length=32)),
                ("secret_fingerprint", fields.CharField(null=True, max_length=64)),
                ("last_change", fields.BigIntField(db_default=0)),
                ("last_code", fields.BigIntField(db_default=0)),
            ],
            options={
                "table": "installation",
                "app": "waypost",
                "pk_attr": "id",
                "table_description": "A single row: what all nodes share.",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="LinkCheck",
            fields=[
                ("link_id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("workspace_id", fields.BigIntField()),
                ("checked_at", InstantField(null=False)),
                ("failures", fields.IntField()),
                ("finding", fields.TextField(unique=False)),
            ],
            options={
                "table": "link_checks",
                "app": "waypost",
                "pk_attr": "link_id",
                "table_description": "The last check of a link's destinations.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="LinkCount",
            fields=[
                ("link_id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("workspace_id", fields.BigIntField()),
                ("clicks", fields.BigIntField(db_default=0)),
                ("bot_clicks", fields.BigIntField(db_default=0)),
                ("last_click_at", InstantField(db_default=0, null=False)),
            ],
            options={
                "table": "link_counts",
                "app": "waypost",
                "indexes": [
                    Index(fields=["workspace_id", "clicks", "link_id"]),
                    Index(fields=["workspace_id", "last_click_at", "link_id"]),
                ],
                "pk_attr": "link_id",
                "table_description": "A link's running totals, made with the link. Apart from it, so that the drain never blocks an edit.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="LinkTag",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("link_id", fields.BigIntField(db_index=True)),
                ("tag_id", fields.BigIntField()),
            ],
            options={
                "table": "link_tags",
                "app": "waypost",
                "unique_together": (("tag_id", "link_id"),),
                "pk_attr": "id",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Recut",
            fields=[
                (
                    "workspace_id",
                    fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True),
                ),
                ("after_id", fields.BigIntField()),
                ("through_id", fields.BigIntField()),
            ],
            options={
                "table": "recuts",
                "app": "waypost",
                "pk_attr": "workspace_id",
                "table_description": "A workspace whose clicks with ids in this span have yet to move to the days of its new time zone.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="SegmentOffset",
            fields=[
                ("segment", fields.CharField(primary_key=True, unique=True, db_index=True, max_length=64)),
                ("drained", fields.BigIntField()),
            ],
            options={
                "table": "segment_offsets",
                "app": "waypost",
                "pk_attr": "segment",
                "table_description": "How many bytes of a journal segment have been recorded.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="User",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("email", fields.CharField(unique=True, max_length=254)),
                ("password_hash", fields.TextField(null=True, unique=False)),
                ("is_admin", fields.BooleanField(default=False)),
                ("created_at", InstantField(default=utc_now, null=False)),
                ("suspended_at", InstantField(null=True)),
                ("totp_secret", fields.CharField(null=True, max_length=32)),
                ("totp_step", fields.BigIntField(db_default=0)),
                ("oidc_issuer", fields.TextField(null=True, unique=False)),
                ("oidc_subject", fields.CharField(null=True, db_index=True, max_length=255)),
            ],
            options={"table": "users", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="RecoveryCode",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "user",
                    fields.ForeignKeyField(
                        "waypost.User",
                        source_field="user_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("code_hash", fields.CharField(max_length=64)),
            ],
            options={"table": "recovery_codes", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Session",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("public_id", fields.CharField(unique=True, max_length=32)),
                (
                    "user",
                    fields.ForeignKeyField(
                        "waypost.User",
                        source_field="user_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("workspace_id", fields.BigIntField()),
                ("generation", fields.IntField(default=0)),
                ("created_at", InstantField(default=utc_now, null=False)),
                ("refreshed_at", InstantField(default=utc_now, null=False)),
                ("address", fields.CharField(max_length=64)),
                ("user_agent", fields.TextField(unique=False)),
            ],
            options={"table": "sessions", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="VisitorSalt",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("workspace_id", fields.BigIntField()),
                ("day", fields.IntField()),
                ("salt", fields.CharField(max_length=32)),
                ("expires_at", InstantField(db_index=True, null=False)),
            ],
            options={
                "table": "visitor_salts",
                "app": "waypost",
                "unique_together": (("workspace_id", "day"),),
                "pk_attr": "id",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Workspace",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("name", fields.CharField(max_length=100)),
                ("time_zone", fields.CharField(default="UTC", max_length=64)),
                ("created_at", InstantField(default=utc_now, null=False)),
            ],
            options={"table": "workspaces", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="ApiKey",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "user",
                    fields.ForeignKeyField(
                        "waypost.User",
                        source_field="user_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                (
                    "workspace",
                    fields.ForeignKeyField(
                        "waypost.Workspace",
                        source_field="workspace_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("name", fields.CharField(max_length=100)),
                ("prefix", fields.CharField(max_length=16)),
                ("secret_hash", fields.CharField(unique=True, max_length=64)),
                ("scopes", fields.TextField(null=True, unique=False)),
                ("created_at", InstantField(default=utc_now, null=False)),
                ("expires_at", InstantField(null=True)),
                ("last_used_at", InstantField(null=True)),
            ],
            options={"table": "api_keys", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="DomainGrant",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "domain",
                    fields.ForeignKeyField(
                        "waypost.Domain",
                        source_field="domain_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                (
                    "workspace",
                    fields.ForeignKeyField(
                        "waypost.Workspace",
                        source_field="workspace_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
            ],
            options={
                "table": "domain_grants",
                "app": "waypost",
                "unique_together": (("workspace", "domain"),),
                "pk_attr": "id",
                "table_description": "A workspace may make links on a domain. The default domain needs no grant.",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Invitation",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "workspace",
                    fields.ForeignKeyField(
                        "waypost.Workspace",
                        source_field="workspace_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                (
                    "inviter",
                    fields.ForeignKeyField(
                        "waypost.User",
                        source_field="inviter_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("email", fields.CharField(db_index=True, max_length=254)),
                (
                    "role",
                    fields.CharEnumField(
                        description="OWNER: owner\nEDITOR: editor\nVIEWER: viewer",
                        enum_type=Role,
                        max_length=10,
                    ),
                ),
                ("secret_hash", fields.CharField(unique=True, max_length=64)),
                ("expires_at", InstantField(null=False)),
            ],
            options={
                "table": "invitations",
                "app": "waypost",
                "unique_together": (("workspace", "email"),),
                "pk_attr": "id",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Link",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "workspace",
                    fields.ForeignKeyField(
                        "waypost.Workspace",
                        source_field="workspace_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                (
                    "domain",
                    fields.ForeignKeyField(
                        "waypost.Domain",
                        source_field="domain_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                ("creator_id", fields.BigIntField(null=True)),
                ("slug", fields.TextField(unique=False)),
                ("destination", fields.TextField(unique=False)),
                ("title", fields.TextField(null=True, unique=False)),
                ("notes", fields.TextField(null=True, unique=False)),
                ("tags", NamesField(null=True, generated=False, unique=False)),
                ("words", fields.TextField(db_default="", unique=False)),
                ("paused", fields.BooleanField(db_default=False)),
                ("archived", fields.BooleanField(db_default=False)),
                ("starts_at", InstantField(null=True)),
                ("expires_at", InstantField(null=True)),
                ("fallback_url", fields.TextField(null=True, unique=False)),
                ("password_hash", fields.TextField(null=True, unique=False)),
                ("password_set_at", InstantField(null=True)),
                ("max_clicks", fields.IntField(null=True)),
                ("uses", fields.IntField(db_default=0)),
                ("used_up", fields.BooleanField(db_default=False)),
                ("forward_query", fields.BooleanField(db_default=False)),
                ("forward_path", fields.BooleanField(db_default=False)),
                ("rules", RulesField(null=True, generated=False, unique=False)),
                ("variants", VariantsField(null=True, generated=False, unique=False)),
                ("card", CardField(null=True, generated=False, unique=False)),
                ("created_at", InstantField(null=False)),
                ("deleted_at", InstantField(null=True)),
                ("purged", fields.BooleanField(db_default=False)),
                ("banned_at", InstantField(null=True)),
                ("broken_at", InstantField(null=True)),
            ],
            options={
                "table": "links",
                "app": "waypost",
                "indexes": [Index(fields=["workspace_id", "created_at", "id"])],
                "pk_attr": "id",
                "table_description": "Only waypost.links writes these rows. db/extras/link_indexes.py holds most of their indexes.",
            },
            bases=["Model"],
        ),
        ops.CreateModel(
            name="Alias",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                ("key", fields.CharField(max_length=800)),
                ("slug", fields.CharField(max_length=200)),
                ("custom", fields.BooleanField()),
                (
                    "link",
                    fields.ForeignKeyField(
                        "waypost.Link",
                        source_field="link_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
            ],
            options={
                "table": "aliases",
                "app": "waypost",
                "unique_together": (("key", "slug"),),
                "pk_attr": "id",
                "table_description": "A slug that reaches a link. It outlives the link's renaming and deletion, as printed codes do.",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Membership",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "user",
                    fields.ForeignKeyField(
                        "waypost.User",
                        source_field="user_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                (
                    "workspace",
                    fields.ForeignKeyField(
                        "waypost.Workspace",
                        source_field="workspace_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                (
                    "role",
                    fields.CharEnumField(
                        default=Role.OWNER,
                        description="OWNER: owner\nEDITOR: editor\nVIEWER: viewer",
                        enum_type=Role,
                        max_length=10,
                    ),
                ),
                ("created_at", InstantField(default=utc_now, null=False)),
            ],
            options={
                "table": "memberships",
                "app": "waypost",
                "unique_together": (("user", "workspace"),),
                "pk_attr": "id",
            },
            bases=["Row"],
        ),
        ops.CreateModel(
            name="QrLogo",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "workspace",
                    fields.ForeignKeyField(
                        "waypost.Workspace",
                        source_field="workspace_id",
                        db_index=True,
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("name", fields.CharField(max_length=100)),
                ("png", fields.BinaryField()),
            ],
            options={"table": "qr_logos", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="ReportShare",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "link",
                    fields.OneToOneField(
                        "waypost.Link",
                        source_field="link_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("workspace_id", fields.BigIntField()),
                ("secret", fields.CharField(unique=True, max_length=64)),
            ],
            options={"table": "report_shares", "app": "waypost", "pk_attr": "id"},
            bases=["Row"],
        ),
        ops.CreateModel(
            name="Tag",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True, unique=True, db_index=True)),
                (
                    "workspace",
                    fields.ForeignKeyField(
                        "waypost.Workspace",
                        source_field="workspace_id",
                        db_constraint=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.CASCADE,
                    ),
                ),
                ("name", fields.CharField(max_length=100)),
                ("key", fields.CharField(max_length=400)),
            ],
            options={
                "table": "tags",
                "app": "waypost",
                "unique_together": (("workspace", "key"),),
                "pk_attr": "id",
            },
            bases=["Row"],
        ),
    ]
