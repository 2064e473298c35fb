"""Recording made-up clicks, and asking for reports."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.support.site import CHROME
from waypost.clicks.recorder import Recorder
from waypost.clicks.recut import recut_some
from waypost.clicks.retention import purge_some
from waypost.core.instants import now_micros, to_micros
from waypost.core.visit import Click, Visit
from waypost.db import sql

TOTALS = "clicks visitors qrScans botClicks"


def moment(text, zone="UTC"):
    return to_micros(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)))


def click_on(user, link, at=None, route="", campaign="", **visit):
    visit = Visit(**{"address": "203.0.113.7", "user_agent": CHROME, **visit})
    at = now_micros() if at is None else at
    return Click(at, int(link["id"]), user.actor.workspace_id, visit, route, campaign)


async def record(site, clicks):
    """As the drain does."""

    async def recording():
        recorder = site.services.part(Recorder)
        prepared = await recorder.prepare(clicks, None)
        async with sql.transaction():
            await recorder.write(prepared)

    await site.run(recording())


async def purge(now, days):
    while await purge_some(now, days):
        pass


async def set_zone(user, zone, finish=True):
    query = "mutation($zone: String) { workspaceUpdate(input: {timeZone: $zone}) { userErrors { message } } }"
    assert await user.graphql(query, zone=zone) == {"userErrors": []}
    while finish and await recut_some():
        pass


def analytics_input(first="1990-01-01", last="2100-01-01", link=None, tag=None, **filters):
    listed = [{"dimension": name, "values": values} for name, values in filters.items()]
    return {"from": str(first), "to": str(last), "linkId": link and link["id"], "tag": tag, "filters": listed}


async def report(user, fields, *days, **options):
    """Filters are named by their dimension: `COUNTRY=["DE"]`."""
    query = f"query($input: AnalyticsInput!) {{ analytics(input: $input) {{ {fields} }} }}"
    return await user.graphql(query, input=analytics_input(*days, **options))


async def breakdown(user, dimension, *days, first_rows=1000, **options):
    fields = f"breakdown(dimension: {dimension}, first: {first_rows}) {{ value clicks }}"
    rows = (await report(user, fields, *days, **options))["breakdown"]
    return {row["value"]: row["clicks"] for row in rows}
