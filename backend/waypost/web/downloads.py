"""Reports as CSV files."""

from fastapi import APIRouter
from starlette.responses import StreamingResponse

from waypost.analytics.downloads import PATH, open_download
from waypost.web.dependencies import WithServices

router = APIRouter()


@router.get(PATH)
async def download(services: WithServices, token: str = "") -> StreamingResponse:
    name, text = await open_download(services, token)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(text, headers=headers, media_type="text/csv")
