"""The visitors' routes that are not short links."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from waypost.core.records import DEFAULT_DOMAIN_ID

router = APIRouter()


@router.api_route("/", methods=["GET", "HEAD"])
async def root(request: Request) -> Response:
    domain, settings = request.state.domain, request.app.state.settings
    base = settings.base_path if domain.id == DEFAULT_DOMAIN_ID else settings.base_url
    url = domain.root_url or f"{base}/admin"
    return Response(status_code=302, headers={"Location": url, "Cache-Control": "no-store"})


@router.api_route("/robots.txt", methods=["GET", "HEAD"])
async def robots(request: Request) -> Response:
    # Short links stay open to crawlers, or chat apps would show no preview of their destinations.
    base = request.app.state.settings.base_path if request.state.domain.id == DEFAULT_DOMAIN_ID else ""
    return PlainTextResponse(f"User-agent: *\nDisallow: {base}/admin/\nDisallow: {base}/-/\n")


@router.api_route("/.well-known/{name:path}", methods=["GET", "HEAD"])
async def well_known() -> Response:
    """Held back from aliases: whoever answers here can get certificates for the domain."""
    return PlainTextResponse("Not found.\n", 404)
