"""Serves the built admin app and the GraphQL playground."""

import html
import secrets
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, PlainTextResponse

STATIC_DIR = Path(__file__).parent / "static"

_NOT_BUILT = "The admin app is not built. In the frontend folder, run: npm ci && npm run build\n"
# Fixed here because the system's own table varies, and browsers refuse a module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_COMPRESSED_SUFFIXES = {"br": ".br", "gzip": ".gz"}
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data: blob:; "
    "base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)

router = APIRouter(include_in_schema=False)


@router.api_route("/favicon.ico", methods=["GET", "HEAD"])
@router.api_route("/admin/favicon.svg", methods=["GET", "HEAD"])
def favicon(request: Request) -> Response:
    return _file(request, STATIC_DIR / "favicon.svg", "public, max-age=86400")


@router.api_route("/admin/assets/{name}", methods=["GET", "HEAD"])
def asset(request: Request, name: str) -> Response:
    # The name is looked up in the folder's listing, so no request ever spells a path.
    path = next((path for path in STATIC_DIR.glob("assets/*") if path.name == name), None)
    return _file(request, path, "public, max-age=31536000, immutable")


@router.api_route("/admin", methods=["GET", "HEAD"])
@router.api_route("/admin/{path:path}", methods=["GET", "HEAD"])
def admin_page(request: Request) -> Response:
    nonce = secrets.token_urlsafe(16)
    return _page(request, "index.html", nonce, f"style-src 'self' 'nonce-{nonce}'")


def playground_page(request: Request) -> Response:
    # The editor writes styles with no nonce, and its stylesheet embeds its icon font.
    return _page(request, "playground.html", "", "style-src 'self' 'unsafe-inline'; font-src 'self' data:")


def _page(request: Request, name: str, nonce: str, style_policy: str) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    try:
        page = (STATIC_DIR / name).read_text(encoding="utf-8")
    except FileNotFoundError:
        return PlainTextResponse(_NOT_BUILT, 503, headers)
    base = html.escape(f"{request.app.state.settings.base_path}/admin/")
    page = page.replace("<head>", f'<head><base href="{base}"><meta name="csp-nonce" content="{nonce}">', 1)
    headers["Content-Security-Policy"] = f"{_POLICY}; {style_policy}"
    headers["Referrer-Policy"] = "no-referrer"
    return HTMLResponse(page, headers=headers)


def _file(request: Request, path: Path | None, cache_control: str) -> Response:
    if path is None or not path.is_file():
        return PlainTextResponse("No such file.\n", 404, {"Cache-Control": "no-store"})
    headers = {"Cache-Control": cache_control, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    media_type = _MEDIA_TYPES.get(path.suffix)
    accepted = _accepted_encodings(request.headers.get("Accept-Encoding", ""))
    for encoding, suffix in _COMPRESSED_SUFFIXES.items():
        compressed = path.with_name(path.name + suffix)
        if encoding in accepted and compressed.is_file():
            headers["Content-Encoding"] = encoding
            return FileResponse(compressed, headers=headers, media_type=media_type)
    return FileResponse(path, headers=headers, media_type=media_type)


def _accepted_encodings(header: str) -> set[str]:
    offers = (offer.partition(";") for offer in header.lower().replace(" ", "").split(","))
    return {encoding for encoding, _, weight in offers if weight.rstrip("0.") != "q="}
