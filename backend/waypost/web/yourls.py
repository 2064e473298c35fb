"""YOURLS's API. The key travels as `signature`, which is safe because nothing here logs a request."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from waypost.core.actor import Actor
from waypost.core.errors import ErrorCode, Refusal
from waypost.db.models.links import Link
from waypost.links.create import create_link
from waypost.links.find import require_link
from waypost.links.numbered import Listing, numbered_page
from waypost.links.urls import short_url
from waypost.services import Services
from waypost.web.compatible import answering_errors_with, key_holder, with_counts
from waypost.web.dependencies import WithServices

Result = dict[str, Any]
Parameters = Mapping[str, str]

# The release whose answers these follow.
VERSION = "1.10.0"
_NOT_SIMPLE = "Need either XML or JSON format for stats"
_SUCCESS = {"message": "success", "statusCode": "200", "simple": _NOT_SIMPLE}
_LISTINGS = {
    "top": Listing(sort="clicks"),
    "bottom": Listing(sort="clicks", descending=False),
    "last": Listing(),
    **dict.fromkeys(("rand", "random"), Listing(sort="random()")),
}
_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def _failure(request: Request, refusal: Refusal) -> Response:
    # YOURLS has no 401 and no 409 here, and its clients split a "not found" at the colon.
    status = {401: 403, 409: 400}.get(refusal.http_status, refusal.http_status)
    is_missing = refusal.code is ErrorCode.NOT_FOUND
    cause = {"slug": "keyword", "destination": "nourl"}.get(refusal.field or "", refusal.code.value.lower())
    result = {
        "status": "fail",
        "code": f"error:{cause}",
        "message": "Error: short URL not found" if is_missing else refusal.message,
        "errorCode": str(status),
        "statusCode": str(status),
        "simple": "not found" if is_missing else refusal.message,
    }
    return _answer(getattr(request.state, "parameters", request.query_params), result, status)


router = APIRouter(route_class=answering_errors_with(_failure))


@router.api_route("/yourls-api.php", methods=["GET", "POST"])
async def yourls(request: Request, services: WithServices) -> Response:
    async with request.form(max_files=0) as form:
        parameters = request.state.parameters = {
            **request.query_params,
            **{k: str(v) for k, v in form.items()},
        }
    how = "as `signature`, with no `timestamp`; user names and passwords are not accepted"
    actor = await key_holder(
        request, "" if "timestamp" in parameters else parameters.get("signature", ""), how
    )
    action = _ACTIONS.get(parameters.get("action", ""))
    if action is None:
        raise Refusal(ErrorCode.INVALID, 'Unknown or missing "action" parameter')
    return _answer(parameters, await action(services, actor, parameters), 200)


async def _shorturl(services: Services, actor: Actor, given: Parameters) -> Result:
    """Like YOURLS, it gives a URL that has a link that same link, though as a success."""
    url, keyword, title = given.get("url", ""), given.get("keyword"), given.get("title")
    link = await create_link(
        services, actor, {"destination": url, "slug": keyword, "title": title, "reuse": True}
    )
    short, title = short_url(services, link), link.title or ""
    return {
        "status": "success",
        "code": "",
        "message": f"{link.destination} added to database",
        "errorCode": "",
        "statusCode": "200",
        "url": {"keyword": link.slug, "url": link.destination, "title": title, "date": _time(link), "ip": ""},
        "title": title,
        "shorturl": short,
        "simple": short,
    }


async def _expand(services: Services, actor: Actor, given: Parameters) -> Result:
    link = await _named_link(services, actor, given)
    found = {"keyword": link.slug, "shorturl": short_url(services, link), "title": link.title or ""}
    return _SUCCESS | found | {"longurl": link.destination, "simple": link.destination}


async def _url_stats(services: Services, actor: Actor, given: Parameters) -> Result:
    [described] = await _described(services, actor, [await _named_link(services, actor, given)])
    return _SUCCESS | {"link": described}


async def _stats(services: Services, actor: Actor, given: Parameters) -> Result:
    listing = _LISTINGS.get(given.get("filter", ""), _LISTINGS["top"])
    page = await numbered_page(services, actor, listing, _number(given, "start"), _number(given, "limit"))
    links = {f"link_{n}": each for n, each in enumerate(await _described(services, actor, page.links), 1)}
    totals = {"total_links": page.total_links, "total_clicks": page.total_clicks}
    return ({"links": links} if links else {}) | {"stats": totals} | _SUCCESS


async def _db_stats(services: Services, actor: Actor, _: Parameters) -> Result:
    return {"db-stats": (await _stats(services, actor, {}))["stats"]} | _SUCCESS


async def _version(*_: object) -> Result:
    return {"version": VERSION, "simple": VERSION}


_ACTIONS: dict[str, Callable[[Services, Actor, Parameters], Awaitable[Result]]] = {
    "shorturl": _shorturl,
    "expand": _expand,
    "url-stats": _url_stats,
    "stats": _stats,
    "db-stats": _db_stats,
    "version": _version,
}


async def _named_link(services: Services, actor: Actor, given: Parameters) -> Link:
    """By its keyword, or by its whole short URL."""
    name, host = given.get("shorturl", "").strip(), None
    if name.startswith(own := f"{services.settings.base_url}/"):
        name = name.removeprefix(own)
    elif whole := re.fullmatch(r"(?i)https?://([^/]+)/(.*)", name):
        host, name = whole.groups()
    return await require_link(services, actor, unquote(name), host)


async def _described(services: Services, actor: Actor, links: list[Link]) -> list[Result]:
    return [
        {
            "shorturl": short_url(services, link),
            "url": link.destination,
            "title": link.title or "",
            "timestamp": _time(link),
            "ip": "",
            "clicks": count.clicks,
        }
        for link, count in await with_counts(actor, links)
    ]


def _time(link: Link) -> str:
    return f"{link.created_at:%Y-%m-%d %H:%M:%S}"


def _number(given: Parameters, name: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", text := given.get(name) or "0"):
        raise Refusal(ErrorCode.INVALID, f"`{name}` must be a whole number.")
    return int(text)


def _answer(parameters: Parameters, result: Result, status: int) -> Response:
    simple, form = result.pop("simple"), parameters.get("format", "xml")
    if form == "json":
        return JSONResponse(result, status)
    if form == "xml":
        document = tostring(_fill(Element("root"), result), "utf-8", xml_declaration=True)
        return Response(document, status, media_type="application/xml")
    return PlainTextResponse(simple, status)


def _fill(element: Element, value: Any) -> Element:
    if isinstance(value, dict):
        for name, inner in value.items():
            _fill(SubElement(element, name), inner)
    else:
        element.text = _NOT_XML.sub("\ufffd", str(value))
    return element
