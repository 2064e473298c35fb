import asyncio
from contextlib import suppress

from tests.support.reports import TOTALS, breakdown, click_on, moment, record, report
from waypost.clicks import values
from waypost.clicks.audit import audit_counts, audit_days
from waypost.clicks.feed import clicks_after, cursor_for_now
from waypost.clicks.imported import note_imported_totals, write_imported_clicks
from waypost.clicks.recorder import Recorder
from waypost.clicks.visitors import forget_visitors
from waypost.core.days import HOUR
from waypost.core.instants import now_micros
from waypost.core.visit import Click, Visit
from waypost.db import sql
from waypost.db.extras.clicks import TABLES


async def wrong_sums(mend=False):
    return sum([day.wrong_rollups async for day in audit_days(mend=mend)]), await audit_counts(mend=mend)


async def test_real_visits_reach_the_report_with_bots_apart(site, owner):
    link = await owner.create("https://example.com/?utm_source=Own", slug="a")
    headers = {"referer": "https://t.co/x", "x_forwarded_for": "8.8.8.8"}
    first = await site.visit("/a?qr&utm_source=sent&utm_campaign=Gr%C3%BC%C3%9Fe+2", **headers)
    assert "set-cookie" not in first.headers
    await site.visit("/a", **headers)
    await site.visit("/a", user_agent="Twitterbot/1.0")
    await site.visit("/a", "HEAD")
    await site.drain()

    assert await report(owner, TOTALS) == {"clicks": 2, "visitors": 1, "qrScans": 1, "botClicks": 2}
    expected = {
        "LINK": {link["id"]: 2},
        "COUNTRY": {"US": 2},
        "LANGUAGE": {"en": 2},
        "REFERRER": {"X": 2},
        "UTM_SOURCE": {"own": 2},
        "UTM_CAMPAIGN": {"grüße 2": 1, "(unknown)": 1},
        "CHANNEL": {"qr": 1, "link": 1},
        "BOT": {"Twitterbot": 1, "Chrome": 1},
        "BOT_REASON": {"Link preview": 1, "HEAD request": 1},
    }
    assert {dimension: await breakdown(owner, dimension) for dimension in expected} == expected
    shown = await owner.link("a", "clicks botClicks lastClickAt sparkline(days: 3)")
    assert shown.pop("lastClickAt") > link["createdAt"]
    assert (shown["clicks"], shown["botClicks"], len(shown["sparkline"]), sum(shown["sparkline"])) == (
        2,
        2,
        3,
        2,
    )


async def test_no_click_can_stop_the_recording(site, owner):
    link, workspace_id = await owner.create(), owner.actor.workspace_id
    junk = ["\0", "a\0b", "\xff\xfe", "é" * 5000, "\ud800", "%00%ff", "(other)", "(unknown)", "'); --", " "]
    clicks = [
        *(click_on(owner, link, address=text, language=text, referrer=f"https://{text}") for text in junk),
        *(click_on(owner, link, route=text, query=f"utm_source={text}", campaign=text) for text in junk),
        *(click_on(owner, link, at) for at in (0, -(2**70), 2**70)),
    ]
    bots = [click_on(owner, link, user_agent=text) for text in junk]
    strays = [
        Click(now_micros(), *ids, Visit()) for ids in ((0, workspace_id), (2**70, 1), (1, 99), (1, 2**70))
    ]
    await record(site, [*clicks, *bots, *strays, click_on(owner, {"id": 987654})])

    assert await report(owner, "clicks botClicks") == {"clicks": len(clicks) + 1, "botClicks": len(bots)}
    assert await breakdown(owner, "LINK") == {link["id"]: len(clicks), "987654": 1}
    assert sum((await breakdown(owner, "UTM_SOURCE")).values()) == len(clicks) + 1
    assert await report(owner, "clicks", UTM_SOURCE=["a\0b"]) == {"clicks": 1}
    assert await wrong_sums() == (0, 0)


async def test_invented_values_are_bounded_and_do_not_crowd_out_real_ones(site, owner, monkeypatch):
    monkeypatch.setattr(values, "NEW_VALUES_A_DAY", 10)
    monkeypatch.setattr(values, "VALUES_A_DAY", 25)
    link = await owner.create()

    def invented(day, numbers, **visit):
        at = moment(f"2025-06-{day:02}T12:00")
        sent = ({"referrer": f"https://{n}.example/", "query": f"utm_campaign={n}"} for n in numbers)
        return [click_on(owner, link, at, **each, **visit) for each in sent]

    await record(site, invented(1, ["known"]))
    for start in 0, 100:
        await record(site, invented(2, range(start, start + 50)))
        await record(site, invented(2, range(start + 50, start + 100), user_agent="curl/8"))
    real = click_on(owner, link, moment("2025-06-02T13:00"), "", "utm_campaign=own", referrer="https://t.co/")
    await record(site, [*invented(2, ["known"]), real])
    referrers = await breakdown(owner, "REFERRER", "2025-06-02", "2025-06-02")
    assert (len(referrers), referrers["(other)"], referrers["known.example"], referrers["X"]) == (
        13,
        90,
        1,
        1,
    )
    assert (await breakdown(owner, "UTM_CAMPAIGN"))["own"] == 1
    assert await report(owner, "clicks", REFERRER=["(other)"]) == {"clicks": 90}
    assert (await sql.fetch("SELECT count(*) FROM click_values"))[0][0] < 40

    # Values gathered over many days cannot all come back on one.
    for day in range(3, 8):
        await record(site, invented(day, range(1000 * day, 1000 * day + 10)))
    await record(site, invented(9, [1000 * day + n for day in range(3, 8) for n in range(10)]))
    assert (await breakdown(owner, "REFERRER", "2025-06-09", "2025-06-09"))["(other)"] == 25


async def test_nodes_share_a_salt_and_a_failed_transaction_leaves_no_trace(launch, site, owner):
    other, links = await launch(), [await owner.create(), await owner.create()]
    at = now_micros()
    clicks = [click_on(owner, link, at, address=f"8.8.8.{n}") for link in links for n in range(40)]
    recorder = site.services.part(Recorder)
    prepared = await recorder.prepare(clicks, None)
    with suppress(ZeroDivisionError):
        async with sql.transaction():
            await recorder.write(prepared)
            raise ZeroDivisionError
    await asyncio.gather(*(record(node, clicks[::step]) for node in (site, other) for step in (1, -1)))
    async with sql.transaction():
        await recorder.write(prepared)
    assert await report(owner, "clicks visitors") == {"clicks": 400, "visitors": 80}
    assert await wrong_sums() == (0, 0)


async def test_no_address_is_stored_and_salts_are_gone_within_48_hours(site, owner):
    link = await owner.create()
    await record(site, [click_on(owner, link, address="203.0.113.77", referrer="https://a.example/secret")])
    for table in *TABLES, "click_values", "visitor_salts":
        stored = repr([tuple(row) for row in await sql.fetch(f"SELECT * FROM {table}")])
        assert len(stored) > 10
        assert not any(text in stored for text in ("203.0.113", "secret", "Mozilla"))

    async def left_at(hours):
        while await forget_visitors(now_micros() + int(hours * HOUR)):
            pass
        return [
            len(await sql.fetch(f"SELECT 1 FROM {table}")) for table in ("visitor_salts", "seen_visitors")
        ]

    assert await left_at(22) == [1, 1]
    assert await left_at(47.5) == [0, 0]
    assert await report(owner, "visitors") == {"visitors": 1}


async def test_an_imported_total_is_shown_apart_and_survives_a_rebuild(site, owner):
    link, workspace_id = await owner.create(slug="old"), owner.actor.workspace_id
    await sql.fetch("UPDATE link_counts SET clicks = 1500, bot_clicks = 7")
    await note_imported_totals([(int(link["id"]), workspace_id, 1500, 7)])
    cursor = await cursor_for_now()
    dated = [click_on(owner, link, moment("2019-05-01T10:00")) for _ in range(2)]
    prepared = await site.services.part(Recorder).prepare(dated, None, imported_from=["FR", ""])
    async with sql.transaction():
        await write_imported_clicks(site.services, prepared)
    await record(site, [click_on(owner, link), click_on(owner, link)])

    async def figures():
        reported = await report(owner, "clicks importedClicks importedBotClicks")
        return reported, await owner.link("old", "clicks botClicks")

    right = ({"clicks": 4, "importedClicks": 1498, "importedBotClicks": 7}, {"clicks": 1502, "botClicks": 7})
    assert await figures() == right
    assert await breakdown(owner, "COUNTRY") == {"FR": 1, "(unknown)": 3}
    followed = []
    for _ in range(3):
        clicks, cursor = await clicks_after(workspace_id, cursor, 1)
        followed += [click.id for click in clicks]
    assert followed == [3, 4]

    await sql.fetch("DELETE FROM click_rollups WHERE link_id <= 0")
    await sql.fetch("UPDATE click_rollups SET day = day + 1")
    await sql.fetch("UPDATE link_counts SET clicks = 3")
    assert await wrong_sums() == (9, 1)
    assert await wrong_sums(mend=True) == (9, 1)
    assert await wrong_sums() == (0, 0)
    assert await figures() == right
