import asyncio
import os

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.site import CHROME, eventually
from waypost import meters
from waypost.clicks import drain, journal
from waypost.clicks.recorder import Recorder
from waypost.clicks.segments import Segment, create_segment, journal_folder, list_segments, read_segment
from waypost.core.instants import now_micros
from waypost.core.visit import Click, Visit
from waypost.db.models.clicks import SegmentOffset


@pytest.fixture
async def line(owner):
    """One journal line: a person's click on the link `a`."""
    link_id = int((await owner.create(slug="a"))["id"])

    def line(link_id=link_id, **visit):
        visit = Visit(**{"address": "203.0.113.7", "user_agent": CHROME, **visit})
        return msgspec.json.encode(Click(now_micros(), link_id, owner.actor.workspace_id, visit)) + b"\n"

    return line


def leave_segment(site, data):
    file = create_segment(journal_folder(site.services))
    os.write(file, data)
    os.close(file)


async def clicks(owner):
    return (await owner.link("a", "clicks"))["clicks"]


async def test_a_dead_writers_segment_is_recorded_up_to_its_torn_end_and_deleted(site, owner, line):
    leave_segment(site, line() * 3 + line()[:40])

    await site.drain()

    assert await clicks(owner) == 3
    assert list_segments(journal_folder(site.services)) == []
    assert await SegmentOffset.all() == []


async def test_a_record_still_being_written_waits_for_its_end(site, owner, line):
    file, record = create_segment(journal_folder(site.services)), line()
    os.write(file, record + record[:40])
    await site.drain()
    assert await clicks(owner) == 1

    os.write(file, record[40:])
    await site.drain()
    await site.drain()

    assert await clicks(owner) == 2
    assert [segment.finished for segment in list_segments(journal_folder(site.services))] == [False]
    os.close(file)


async def test_a_crash_between_commit_and_clean_up_counts_nothing_twice(site, owner, line, monkeypatch):
    leave_segment(site, line() * 5)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(drain, "delete_segments", lambda _: 1 / 0)
        await site.drain()
    assert await clicks(owner) == 5

    await drain.Drain(site.services).drain_once()

    assert await clicks(owner) == 5
    assert list_segments(journal_folder(site.services)) == []


async def test_two_drains_that_read_the_same_batch_record_it_once(site, owner, line):
    leave_segment(site, line() * 5)
    segments = list_segments(journal_folder(site.services))
    first, second = drain.Drain(site.services), drain.Drain(site.services)
    batch = first._read(segments)

    await first._record(batch)
    with pytest.raises(drain.AlreadyDrained):
        await second._record(batch)

    assert await clicks(owner) == 5


async def test_a_click_that_breaks_recording_is_set_aside_and_the_rest_go_on(site, owner, line, monkeypatch):
    prepare = Recorder.prepare

    async def fussy(self, clicks, background):
        assert not any(click.visit.referrer == "poison" for click in clicks)
        return await prepare(self, clicks, background)

    leave_segment(site, line() * 70 + line(referrer="poison") + line() * 29)
    with monkeypatch.context() as patch:
        patch.setattr(Recorder, "prepare", fussy)
        await site.drain()
    assert (await clicks(owner), site.services.meters.total(meters.CLICKS_UNRECORDABLE)) == (99, 1)

    kept = journal_folder(site.services) / "unrecordable.jsonl"
    kept.rename(kept.with_name("again.clicks"))
    await site.drain()
    assert await clicks(owner) == 100


async def test_a_closed_segment_is_deleted_while_its_writer_lives_on(site, owner, line, monkeypatch):
    monkeypatch.setattr(journal, "_SEGMENT_SECONDS", 0)
    await asyncio.gather(*(site.visit("/a") for _ in range(4)))

    async def emptied():
        await site.drain()
        return not list_segments(journal_folder(site.services))

    await eventually(emptied)
    await site.visit("/a")
    await site.drain()
    assert await clicks(owner) == 5


visits = st.builds(Visit, user_agent=st.text(max_size=20), referrer=st.text(max_size=20), head=st.booleans())
damage = st.binary(max_size=20).map(lambda junk: b"!" + junk + b"!\n") | st.integers(1, 20).map(bytes)


@given(st.lists(st.builds(Click, st.just(1), st.just(2), st.just(3), visits) | damage), st.integers(1, 300))
def test_every_whole_record_is_read_once_whatever_the_batch_size_and_damage(tmp_path_factory, parts, batch):
    path = tmp_path_factory.getbasetemp() / "property.clicks"
    path.write_bytes(b"".join(p if isinstance(p, bytes) else msgspec.json.encode(p) + b"\n" for p in parts))
    segment, read, offset = Segment(path, path.stat().st_size, finished=True), [], 0

    while offset < segment.size:
        reading = read_segment(segment, offset, batch)
        assert reading.end > offset
        read, offset = read + reading.clicks, reading.end

    assert read == [part for part in parts if isinstance(part, Click)]
