"""The files that go in and out. The rest of an import is in the GraphQL API."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from waypost.core.text import parse_id
from waypost.transfer.export import Format, export_links
from waypost.transfer.uploads import add_part, refused_csv, require_import
from waypost.web.dependencies import WithActor, WithServices

router = APIRouter()

_CSV = "text/csv; charset=utf-8"


@router.put("/-/imports/{import_id}/parts/{number}", status_code=204, response_class=Response)
async def upload_part(import_id: str, number: int, request: Request, actor: WithActor) -> None:
    upload = await require_import(actor, parse_id(import_id))
    await add_part(upload, number, await request.body())


@router.get("/-/imports/{import_id}/refused.csv")
async def refused_rows(import_id: str, actor: WithActor) -> Response:
    return _download(refused_csv(await require_import(actor, parse_id(import_id))), "refused.csv", _CSV)


@router.get("/-/export/links.csv")
async def export_csv(services: WithServices, actor: WithActor) -> Response:
    return _download(export_links(services, actor, Format.CSV), "links.csv", _CSV)


@router.get("/-/export/links.json")
async def export_json(services: WithServices, actor: WithActor) -> Response:
    return _download(export_links(services, actor, Format.JSON), "links.json", "application/json")


def _download(content: AsyncIterator[str], name: str, media_type: str) -> Response:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(content, headers=headers, media_type=media_type)
