from tortoise import fields

from waypost.db.fields import Row


class Installation(Row):
    """A single row: what all nodes share."""

    # Names the journal's folder and Redis's keys, so that neither is ever used with another database.
    identity = fields.CharField(32)
    secret_fingerprint = fields.CharField(64, null=True)
    last_change = fields.BigIntField(db_default=0)
    last_code = fields.BigIntField(db_default=0)

    class Meta:
        table = "installation"
