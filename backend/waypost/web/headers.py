"""Security headers for every answer whose route has not set its own."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_DEFAULTS = {
    # Whatever is not one of our pages, such as JSON, a CSV file or an SVG, can run and load nothing.
    b"content-security-policy": b"default-src 'none'; img-src data:; frame-ancestors 'none'",
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
}
# Not for subdomains, which may be someone else's to run.
_OVER_HTTPS = _DEFAULTS | {b"strict-transport-security": b"max-age=15552000"}


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message.get("headers", ()))
                own = {name.lower() for name, _ in headers}
                defaults = _OVER_HTTPS if scope["scheme"] == "https" else _DEFAULTS
                message["headers"] = headers + [header for header in defaults.items() if header[0] not in own]
            await send(message)

        await self._app(scope, receive, with_headers)
