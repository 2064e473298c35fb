from enum import Enum

from tortoise import fields

from waypost.core.instants import utc_now
from waypost.db.fields import InstantField, Row
from waypost.db.models.accounts import Workspace


class ImportState(Enum):
    UPLOADING = "UPLOADING"
    CHECKING = "CHECKING"
    CHECKED = "CHECKED"
    IMPORTING = "IMPORTING"
    DONE = "DONE"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"


class Import(Row):
    """A file that was sent to the server, and what has become of it."""

    workspace: fields.ForeignKeyRelation[Workspace] = fields.ForeignKeyField(
        "waypost.Workspace", related_name=False, db_index=True
    )
    user_id = fields.BigIntField()
    file_name = fields.CharField(200)
    size = fields.BigIntField()
    state = fields.CharEnumField(ImportState, max_length=16, db_index=True)
    # Each is the JSON of the transfer package's record of that name.
    choices = fields.TextField(default="{}")
    layout = fields.TextField(null=True)
    report = fields.TextField(null=True)
    error = fields.TextField(null=True)
    # Goes up whenever the work is started afresh or called off, so that an earlier worker's writes miss.
    run = fields.IntField(default=0)
    attempts = fields.IntField(default=0)
    held_until = InstantField(default=utc_now)
    created_at = InstantField(default=utc_now)
    workspace_id: int

    class Meta:
        table = "imports"


class ImportPart(Row):
    """A piece of the file. It is in the database because any node may do the work."""

    upload: fields.ForeignKeyRelation[Import] = fields.ForeignKeyField("waypost.Import", related_name=False)
    number = fields.IntField()
    content = fields.BinaryField()

    class Meta:
        table = "import_parts"
        unique_together = (("upload", "number"),)


class RefusedRow(Row):
    upload: fields.ForeignKeyRelation[Import] = fields.ForeignKeyField("waypost.Import", related_name=False)
    run = fields.IntField()
    number = fields.BigIntField()
    reason = fields.TextField()
    # A JSON list of texts.
    cells = fields.TextField()

    class Meta:
        table = "refused_rows"
        indexes = (("upload_id", "run", "id"),)


class HistoryImport(Row):
    """How far a file's past clicks have come, so that importing it again goes on from there."""

    workspace: fields.ForeignKeyRelation[Workspace] = fields.ForeignKeyField(
        "waypost.Workspace", related_name=False
    )
    # The first and last id of each run of links that await their clicks, as JSON.
    link_ids = fields.TextField(default="[]")
    file_digest = fields.CharField(64)
    clicks_read = fields.BigIntField(default=0)

    class Meta:
        table = "history_imports"
        unique_together = (("workspace", "file_digest"),)
