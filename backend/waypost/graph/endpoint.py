"""The schema over HTTP. A subscription is answered with server-sent events."""

from collections.abc import Callable
from typing import Any

import msgspec
from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.subscriptions import GRAPHQL_SSE_PROTOCOL

from waypost.accounts.callers import admit, bearer_token
from waypost.core.errors import ErrorCode, Refusal
from waypost.graph.context import Context
from waypost.graph.schema import schema
from waypost.graph.sockets import SocketEndpoint


class _Endpoint(GraphQL[Context, None]):
    def __init__(self, playground: Callable[[Request], Response]) -> None:
        super().__init__(schema, subscription_protocols=[GRAPHQL_SSE_PROTOCOL])
        self._playground = playground

    async def run(self, request: Any, *arguments: Any, **options: Any) -> Any:
        if request.method == "GET" and self.should_render_graphql_ide(self.request_adapter_class(request)):
            return self._playground(request)
        try:
            return await super().run(request, *arguments, **options)
        except Refusal as refusal:
            error = {"message": refusal.message, "extensions": {"code": refusal.code.value}}
            return JSONResponse({"errors": [error]}, refusal.http_status, refusal.http_headers)

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        assert isinstance(response, Response)
        services = request.app.state.services
        token = bearer_token(request.headers.get("authorization"))
        response.headers["Cache-Control"] = "no-store"
        return Context(services, await admit(services, token, request.scope["client"][0]), request, response)

    def decode_json(self, data: str | bytes) -> object:
        try:
            return msgspec.json.decode(data)
        except (ValueError, RecursionError) as error:
            raise Refusal(ErrorCode.INVALID, f"The request is not valid JSON: {error}.") from None

    def encode_json(self, data: object) -> bytes:
        return msgspec.json.encode(data)


def graphql_router(playground: Callable[[Request], Response]) -> APIRouter:
    router = APIRouter()
    router.add_route("/graphql", _Endpoint(playground), methods=["GET", "POST"])  # type: ignore[arg-type]
    router.add_websocket_route("/graphql", SocketEndpoint())  # type: ignore[arg-type]
    return router
