from tests.support.reports import click_on, moment, purge, record, report, set_zone
from waypost.clicks.recorder import Recorder
from waypost.clicks.recut import recut_some
from waypost.db import sql


async def bars(owner, interval, first, last):
    series = (await report(owner, f"series(interval: {interval}) {{ start clicks }}", first, last))["series"]
    return {point["start"]: point["clicks"] for point in series}


async def clicked_at(site, owner, zone, *times):
    link = await owner.create()
    await record(site, [click_on(owner, link, moment(time, zone)) for time in times])


async def test_days_and_hours_are_the_workspaces_own(site, owner):
    await set_zone(owner, zone := "America/Los_Angeles")
    await clicked_at(site, owner, zone, *["2025-07-10T16:59"] * 27, *["2025-07-10T17:01"] * 6)
    assert await bars(owner, "DAY", "2025-07-10", "2025-07-11") == {
        "2025-07-10T00:00:00-07:00": 33,
        "2025-07-11T00:00:00-07:00": 0,
    }

    await set_zone(owner, zone := "America/New_York")
    await clicked_at(site, owner, zone, "2025-09-12T23:30")
    assert await report(owner, "clicks", "2025-09-12", "2025-09-12") == {"clicks": 1}
    assert await report(owner, "clicks", "2025-09-13", "2025-09-13") == {"clicks": 0}

    await clicked_at(site, owner, zone, "2025-10-01T09:10", "2025-10-02T09:20")
    hours = await bars(owner, "HOUR", "2025-10-02", "2025-10-02")
    assert (len(hours), sum(hours.values()), hours["2025-10-02T09:00:00-04:00"]) == (24, 1, 1)


async def test_an_hour_that_comes_twice_has_two_bars_and_a_skipped_one_none(site, owner):
    await set_zone(owner, "America/New_York")
    await clicked_at(site, owner, "UTC", "2025-11-02T05:30", "2025-11-02T06:30", "2025-11-02T06:31")
    hours = await bars(owner, "HOUR", "2025-11-02", "2025-11-02")
    assert (len(hours), hours["2025-11-02T01:00:00-04:00"], hours["2025-11-02T01:00:00-05:00"]) == (25, 1, 2)
    assert len(await bars(owner, "HOUR", "2025-03-09", "2025-03-09")) == 23

    await set_zone(owner, "Australia/Lord_Howe")
    await clicked_at(site, owner, "Australia/Lord_Howe", "2025-10-05T02:45")
    hours = await bars(owner, "HOUR", "2025-10-05", "2025-10-05")
    assert list(hours.items())[2] == ("2025-10-05T02:30:00+11:00", 1)


async def test_a_change_of_zone_recuts_only_the_days_that_raw_clicks_cover(site, owner):
    await clicked_at(site, owner, "UTC", "2025-01-10T20:00", "2025-06-10T20:00")
    await purge(moment("2025-06-30T00:00"), 90)

    await set_zone(owner, "Asia/Kathmandu", finish=False)
    assert await report(owner, "clicks isRecutting") == {"clicks": 2, "isRecutting": True}
    while await recut_some():
        pass
    assert await report(owner, "clicks isRecutting") == {"clicks": 2, "isRecutting": False}
    days = await bars(owner, "DAY", "2025-01-01", "2025-12-31")
    assert [start[:10] for start, clicks in days.items() if clicks] == ["2025-01-10", "2025-06-11"]


async def test_a_batch_prepared_under_the_old_zone_is_recut_too(site, owner):
    recorder = site.services.part(Recorder)
    prepared = await recorder.prepare(
        [click_on(owner, await owner.create(), moment("2025-06-10T20:00"))], None
    )
    await set_zone(owner, "Asia/Tokyo")
    async with sql.transaction():
        await recorder.write(prepared)
    while await recut_some():
        pass
    assert await report(owner, "clicks", "2025-06-11", "2025-06-11") == {"clicks": 1}
