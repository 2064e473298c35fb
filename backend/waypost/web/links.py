"""What links offer over plain HTTP: QR codes to download, and the answer to a TLS proxy's question."""

from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response

from waypost.core.errors import ErrorCode, Refusal
from waypost.core.qr_design import QrDesign, QrFormat
from waypost.core.text import parse_id
from waypost.links.domains import serves_host
from waypost.links.find import require_link
from waypost.links.qr_codes import qr_code
from waypost.links.urls import short_url
from waypost.web.dependencies import WithActor, WithServices

router = APIRouter()

_PLAIN = QrDesign()


@router.get("/-/qr/{slug:path}")
async def download_qr_code(
    slug: str,
    services: WithServices,
    actor: WithActor,
    domain: str | None = None,
    kind: Annotated[Literal["png", "svg"], Query(alias="format")] = "png",
    size: int = _PLAIN.size,
    foreground: str = _PLAIN.foreground,
    background: str = _PLAIN.background,
    logo: str | None = None,
) -> Response:
    link = await require_link(services, actor, slug, domain)
    design = QrDesign(QrFormat[kind.upper()], size, foreground, background)
    image = await qr_code(
        services, actor, short_url(services, link), design, parse_id(logo) if logo else None
    )
    name = quote(f"{link.slug.replace('/', '-')}.{kind}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}", "Cache-Control": "no-store"}
    return Response(image, media_type=design.format.value, headers=headers)


@router.get("/-/tls")
async def may_get_certificate(domain: str, services: WithServices) -> Response:
    """Caddy's `on_demand_tls { ask … }`: any status but 2xx means no."""
    if not serves_host(services, domain):
        raise Refusal(ErrorCode.NOT_FOUND, "That is not one of this server's domains.", "domain")
    return Response(headers={"Cache-Control": "no-store"})
