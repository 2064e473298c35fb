"""db/extras/clicks.py holds the tables of raw clicks and rollups."""

from tortoise import fields
from tortoise.models import Model

from waypost.db.fields import InstantField, Row
from waypost.db.models.links import Link


class LinkCount(Model):
    """A link's running totals, made with the link. Apart from it, so that the drain never blocks an edit."""

    link_id = fields.BigIntField(primary_key=True)
    workspace_id = fields.BigIntField()
    clicks = fields.BigIntField(db_default=0)
    bot_clicks = fields.BigIntField(db_default=0)
    # 0 until a person clicks, so that a list can be paged by it.
    last_click_at = InstantField(db_default=0)

    class Meta:
        table = "link_counts"
        indexes = (("workspace_id", "clicks", "link_id"), ("workspace_id", "last_click_at", "link_id"))


class SegmentOffset(Model):
    """How many bytes of a journal segment have been recorded."""

    segment = fields.CharField(64, primary_key=True)
    drained = fields.BigIntField()

    class Meta:
        table = "segment_offsets"


class ImportedTotal(Model):
    """The part of a link's counts that came from another shortener, with no dates."""

    link_id = fields.BigIntField(primary_key=True)
    workspace_id = fields.BigIntField()
    clicks = fields.BigIntField()
    bot_clicks = fields.BigIntField(db_default=0)

    class Meta:
        table = "imported_totals"
        indexes = (("workspace_id", "clicks"),)


class ClickState(Model):
    """A single row. Whatever writes clicks or rollups locks it first."""

    id = fields.BigIntField(primary_key=True)
    last_click_id = fields.BigIntField(db_default=0)
    # Raw clicks are whole from this day on.
    first_raw_day = fields.IntField(db_default=0)
    # Goes up when recorded clicks are changed, as opposed to added to.
    revision = fields.BigIntField(db_default=0)

    class Meta:
        table = "click_state"


class ClickValue(Row):
    """A country, a referrer or the like, which clicks and rollups name by number."""

    dimension = fields.SmallIntField()
    value = fields.CharField(200)
    # Whose click first had it, and on what day: each has a daily allowance.
    workspace_id = fields.BigIntField()
    day = fields.IntField()

    class Meta:
        table = "click_values"
        unique_together = (("value", "dimension"),)
        indexes = (("workspace_id", "day", "dimension"),)


class VisitorSalt(Row):
    workspace_id = fields.BigIntField()
    day = fields.IntField()
    salt = fields.CharField(32)
    expires_at = InstantField(db_index=True)

    class Meta:
        table = "visitor_salts"
        unique_together = (("workspace_id", "day"),)


class Recut(Model):
    """A workspace whose clicks with ids in this span have yet to move to the days of its new time zone."""

    workspace_id = fields.BigIntField(primary_key=True)
    after_id = fields.BigIntField()
    through_id = fields.BigIntField()

    class Meta:
        table = "recuts"


class ReportShare(Row):
    link: fields.OneToOneRelation[Link] = fields.OneToOneField("waypost.Link", related_name=False)
    workspace_id = fields.BigIntField()
    secret = fields.CharField(64, unique=True)
    link_id: int

    class Meta:
        table = "report_shares"
