from tortoise import fields

from waypost.core.instants import utc_now
from waypost.db.fields import InstantField, Row
from waypost.db.models.links import Link


class BlockedHost(Row):
    """It stands for its subdomains too."""

    host = fields.CharField(253, unique=True)
    reason = fields.TextField()
    created_at = InstantField(default=utc_now)
    # How many searches of the existing links are done, and the last link that the present one has reached.
    sweeps = fields.IntField(default=0)
    swept_to = fields.BigIntField(default=0)
    # The row stays until the bans that it caused are lifted.
    is_removed = fields.BooleanField(default=False)

    class Meta:
        table = "blocked_hosts"
        indexes = (("is_removed", "sweeps"),)


class Ban(Row):
    """Why a link is banned. With a host or a user, the ban is lifted when that one's is."""

    link_id = fields.BigIntField(unique=True)
    reason = fields.TextField()
    blocked_host_id = fields.BigIntField(null=True, db_index=True)
    suspended_user_id = fields.BigIntField(null=True, db_index=True)

    class Meta:
        table = "bans"


class AbuseReport(Row):
    """It waits for review, and is deleted by it. Nothing in it says who sent it, unless they wrote that."""

    link: fields.ForeignKeyRelation[Link] = fields.ForeignKeyField(
        "waypost.Link", related_name=False, db_index=True
    )
    reason = fields.CharField(20)
    details = fields.TextField()
    created_at = InstantField(default=utc_now)
    link_id: int

    class Meta:
        table = "abuse_reports"
