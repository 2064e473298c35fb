from tortoise import fields
from tortoise.models import Model

from waypost.db.fields import InstantField


class LinkCount(Model):
    """A link's running totals, made with the link. Apart from it, so that the drain never blocks an edit."""

    link_id = fields.BigIntField(primary_key=True, generated=False)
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
