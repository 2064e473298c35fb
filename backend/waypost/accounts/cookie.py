"""The cookie that holds a session's refresh token. It can renew or end that session, and nothing else."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from waypost.accounts.sessions import REFRESH_LIFETIME, Device
from waypost.settings import Settings

_NAME = "waypost_refresh"


def refresh_token_of(request: HTTPConnection) -> str:
    return request.cookies.get(_NAME, "") if is_from_us(request) else ""


def is_from_us(request: HTTPConnection) -> bool:
    """Whether one of our own pages, or a program that is no browser, sent this over HTTP.

    SameSite is not enough, since it trusts every sibling subdomain and every other port.
    """
    headers, settings = request.headers, request.app.state.settings
    if request.scope["type"] != "http":
        return False
    if "sec-fetch-site" in headers:  # browsers send it only to secure addresses
        return headers["sec-fetch-site"] == "same-origin"
    origin = headers.get("origin")
    return (
        origin is None
        or origin.partition("://")[2] == headers.get("host")
        or f"{settings.base_url}/".startswith(f"{origin}/")
    )


def set_refresh_token(request: HTTPConnection, response: Response, token: str) -> None:
    """An empty token removes the cookie."""
    response.set_cookie(
        _NAME,
        token,
        max_age=int(REFRESH_LIFETIME.total_seconds()) if token else 0,
        path=f"{request.app.state.settings.base_path}/graphql",
        secure=is_secure(request),
        httponly=True,
        samesite="strict",
    )


def is_secure(request: HTTPConnection) -> bool:
    settings: Settings = request.app.state.settings
    return request.scope["scheme"] == "https" or settings.base_url.startswith("https:")


def device_of(request: HTTPConnection) -> Device:
    return Device(request.scope["client"][0], request.headers.get("user-agent", ""))
