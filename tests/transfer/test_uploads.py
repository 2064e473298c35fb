"""Imports through the API."""

import csv
import io
from datetime import timedelta

from tests.support.site import ERRORS, refusal
from waypost.core.instants import utc_now
from waypost.db.models.transfer import Import, ImportPart, ImportState, RefusedRow
from waypost.transfer import queue, uploads
from waypost.transfer.job import work_on

FIELDS = """
    id state error
    layout { rows dateQuestion columns { meaning } }
    report { created alreadyThere refused preview { slug } }
    refusedRows { number reason }
"""
CONTENT = b"Code word,URL,Created\nsale,https://example.com/,01/02/2024\nadmin,=1+1,\n"


def authorised(user):
    return {"Authorization": f"Bearer {user.token}"}


async def create(user, size):
    call = (
        f'importCreate(input: {{fileName: "links.csv", size: $size}}) {{ import {{ id partSize }} {ERRORS} }}'
    )
    return await user.graphql(f"mutation($size: BigInt!) {{ {call} }}", size=size)


async def put(user, import_id, number, content):
    return await user.site.http.put(
        f"/-/imports/{import_id}/parts/{number}", content=content, headers=authorised(user)
    )


async def upload(user, content):
    created = (await create(user, len(content)))["import"]
    size = created["partSize"]
    for start in reversed(range(0, len(content), size)):
        (await put(user, created["id"], start // size, content[start : start + size])).raise_for_status()
    return created["id"]


async def act(user, action, import_id, arguments=""):
    return await user.graphql(f'mutation {{ import{action}(id: "{import_id}" {arguments}) {{ {ERRORS} }} }}')


async def look(user, import_id):
    return await user.graphql(f'{{ import(id: "{import_id}") {{ {FIELDS} }} }}')


async def worked_on(user, import_id, folder):
    """In this process, which is quicker than the queue's child."""
    await work_on(user.site.services, await Import.get(id=import_id), folder)
    return await look(user, import_id)


async def test_a_file_is_checked_corrected_and_then_imported(site, owner, tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "PART_BYTES", 30)
    monkeypatch.setattr("waypost.graph.transfer.types.PART_BYTES", 30)
    import_id = await upload(owner, CONTENT)
    checked = await worked_on(owner, import_id, tmp_path)
    assert (checked["state"], checked["report"]) == ("CHECKED", None)
    assert "01/02/2024" in checked["layout"]["dateQuestion"]
    assert refusal(await act(owner, "Start", import_id)) == (None, "INVALID")

    await act(owner, "Configure", import_id, 'input: {columns: [{column: "Nothing", meaning: SLUG}]}')
    assert "no column “Nothing”" in (await worked_on(owner, import_id, tmp_path))["error"]
    await act(
        owner,
        "Configure",
        import_id,
        'input: {columns: [{column: "1", meaning: SLUG}], dateOrder: DAY_FIRST}',
    )
    checked = await worked_on(owner, import_id, tmp_path)
    assert checked["report"] == {"created": 1, "alreadyThere": 0, "refused": 1, "preview": [{"slug": "sale"}]}
    assert await owner.link("sale") is None

    await act(owner, "Start", import_id)
    assert (await worked_on(owner, import_id, tmp_path))["state"] == "DONE"
    assert (await owner.link("sale"))["createdAt"].startswith("2024-02-01")
    assert refusal(await act(owner, "Start", import_id)) == (None, "INVALID")
    answer = await site.http.get(f"/-/imports/{import_id}/refused.csv", headers=authorised(owner))
    header, row = csv.reader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert (header[2:], row[0], row[2:]) == (["Code word", "URL", "Created"], "3", ["admin", "'=1+1", ""])

    while await uploads.tidy_imports():
        pass
    assert (await ImportPart.all().count(), await RefusedRow.all().count()) == (0, 1)
    await Import.all().update(created_at=utc_now() - timedelta(days=31))
    while await uploads.tidy_imports():
        pass
    assert await look(owner, import_id) is None


async def test_control_characters_in_a_file_are_refused_like_any_other_fault(site, owner, tmp_path):
    rows = b'[{"url": "example.com", "clicks": "\\u0000"}, {"url": "example.com", "domain": "\\u0000"}]'
    checked = await worked_on(owner, await upload(owner, rows), tmp_path)
    assert checked["refusedRows"] == [{"number": 1, "reason": "clicks: “?” is not a whole number."}]


async def test_any_node_takes_up_an_import_whose_worker_has_gone_quiet(site, launch, owner, tmp_path):
    import_id = await upload(owner, b"alias,url\nsale,https://example.com/")
    await act(owner, "Start", import_id)
    other = await launch()
    await Import.all().update(attempts=1, held_until=utc_now() + queue.HELD_FOR)
    assert not await other.run(queue.work_on_next(other.services, ImportState.IMPORTING))
    await Import.all().update(held_until=utc_now())
    assert await other.run(queue.work_on_next(other.services, ImportState.IMPORTING))
    assert (await look(owner, import_id))["state"] == "DONE"
    assert (await owner.link("sale"))["destination"] == "https://example.com/"

    await Import.all().update(state=ImportState.IMPORTING, attempts=queue.MAX_ATTEMPTS, held_until=utc_now())
    await queue.work_on_next(site.services, ImportState.IMPORTING)
    assert "stopped part-way 3 times" in (await look(owner, import_id))["error"]


async def test_an_upload_is_bounded_and_its_workspaces_own(site, owner, tmp_path):
    assert refusal(await create(owner, 2**40)) == ("file", "TOO_LONG")
    assert refusal(await create(owner, 0)) == ("file", "INVALID")
    import_id = (await create(owner, 5))["import"]["id"]
    stranger = await site.add_user("other@example.com")
    assert await look(stranger, import_id) is None
    assert (await put(stranger, import_id, 0, b"12345")).status_code == 404
    assert [(await put(owner, import_id, *part)).status_code for part in ((0, b"123"), (1, b"12345"))] == [
        400,
        400,
    ]
    assert refusal(await act(owner, "Start", import_id)) == (None, "INVALID")

    broken, _ = await upload(owner, b'{"links": ['), await create(owner, 5)
    assert "limit" in (await create(owner, 5))["userErrors"][0]["message"]
    assert (await worked_on(owner, broken, tmp_path))["state"] == "FAILED"
    await act(owner, "Cancel", import_id)
    assert (await put(owner, import_id, 0, b"12345")).status_code == 400
    assert (await create(owner, 5))["import"]
