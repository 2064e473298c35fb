"""The links of Kutt's API, version 2."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any, cast
from uuid import UUID

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from msgspec import UNSET, UnsetType

from waypost.core.actor import Actor
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.instants import utc_now
from waypost.core.records import DEFAULT_DOMAIN_ID
from waypost.db.models.links import Link
from waypost.links.bin import delete_link
from waypost.links.create import create_link
from waypost.links.fields import LinkFields
from waypost.links.lists import LinkSelection
from waypost.links.numbered import Listing, numbered_page
from waypost.links.update import update_link
from waypost.links.urls import host_of, short_url
from waypost.services import Services
from waypost.web.compatible import Reader, Writer, answering_errors_with, read_body, with_counts
from waypost.web.dependencies import WithServices

MAX_PAGE = 50
_DURATION = re.compile(r"(\d{1,12}(?:\.\d{1,6})?) *([a-z]*)")
_SECONDS = {
    name: seconds
    for names, seconds in {
        "ms msec msecs millisecond milliseconds": 0.001,
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86_400,
        "w week weeks": 604_800,
        "y yr yrs year years": 31_557_600,
    }.items()
    for name in names.split()
}
# Kutt's ids are UUIDs. Ours go in the low bits of one.
_ID_BITS = 62
_ID_BASE = UUID("00000000-0000-8000-8000-000000000000").int


def _failure(_: Request, refusal: Refusal) -> Response:
    return JSONResponse({"error": refusal.message}, refusal.http_status)


router = APIRouter(route_class=answering_errors_with(_failure))


class _Body(msgspec.Struct):
    target: str | None = None
    description: str | None = None
    expire_in: str | None = None
    password: str | UnsetType | None = UNSET
    # When creating.
    customurl: str | None = None
    domain: str | None = None
    reuse: bool | None = None
    # When editing.
    address: str | None = None

    def fields(self, slug: str | None) -> LinkFields:
        """As in Kutt, an empty value changes nothing."""
        values = {
            "destination": self.target,
            "slug": slug,
            "title": self.description,
            "expires_at": self.expire_in and _expiry(self.expire_in),
            # Kutt's own form sends dots for a password that stays.
            "password": self.password and self.password.strip("•") and self.password,
        }
        return cast(LinkFields, {name: value for name, value in values.items() if value})


@router.get("/api/v2/health")
async def health() -> Response:
    return PlainTextResponse("OK")


@router.get("/api/v2/links")
async def links(
    services: WithServices, actor: Reader, limit: int = 10, skip: int = 0, search: str = ""
) -> Response:
    limit = min(limit or 10, MAX_PAGE)
    page = await numbered_page(services, actor, Listing(LinkSelection(search=search)), skip, limit)
    data = await _described(services, actor, page.links)
    return JSONResponse({"total": page.total_links, "limit": limit, "skip": skip, "data": data})


@router.post("/api/v2/links")
async def create(request: Request, services: WithServices, actor: Writer) -> Response:
    body, started = await read_body(request, _Body), utc_now()
    fields = body.fields(body.customurl) | {"domain": body.domain, "reuse": body.reuse}
    link = await create_link(services, actor, fields)
    return JSONResponse(
        (await _described(services, actor, [link]))[0], 201 if link.created_at >= started else 200
    )


@router.patch("/api/v2/links/{link_id}")
async def edit(link_id: str, request: Request, services: WithServices, actor: Writer) -> Response:
    body = await read_body(request, _Body)
    fields = body.fields(body.address)
    # Kutt also drops the password of a link whose edit does not mention it. That would open it by accident.
    if body.password is None or body.password == "":
        fields["password"] = None
    link = await update_link(services, actor, _our_id(link_id), fields)
    return JSONResponse((await _described(services, actor, [link]))[0])


@router.delete("/api/v2/links/{link_id}")
async def delete(link_id: str, services: WithServices, actor: Writer) -> Response:
    await delete_link(services, actor, _our_id(link_id))
    return JSONResponse({"message": "Link has been deleted successfully."})


def _expiry(duration: str) -> datetime:
    found = _DURATION.fullmatch(duration.strip().lower())
    seconds = float(found[1]) * _SECONDS.get(found[2] or "ms", 0) if found else 0
    if not 60 <= seconds <= 1000 * _SECONDS["y"]:
        raise Refusal(ErrorCode.INVALID, "`expire_in` is a minute or more, as in 1m, 8h or 42 days.")
    return utc_now() + timedelta(seconds=seconds)


def _our_id(text: str) -> int:
    """0, which no link has, if it is not one of ours."""
    try:
        number = UUID(text).int - _ID_BASE
    except ValueError:
        return 0
    return number if 0 < number < 2**_ID_BITS else 0


async def _described(services: Services, actor: Actor, links: list[Link]) -> list[dict[str, Any]]:
    return [
        {
            "id": str(UUID(int=_ID_BASE + link.id)),
            "address": link.slug,
            "link": short_url(services, link),
            "domain": None if link.domain_id == DEFAULT_DOMAIN_ID else host_of(services, link.domain_id),
            "target": link.destination,
            "description": link.title,
            "password": link.password_hash is not None,
            "banned": link.banned_at is not None,
            "expire_in": _time(link.expires_at),
            "visit_count": count.clicks,
            "created_at": _time(link.created_at),
            "updated_at": _time(link.created_at),
        }
        for link, count in await with_counts(actor, links)
    ]


def _time(moment: datetime | None) -> str | None:
    return (
        moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z") if moment else None
    )
