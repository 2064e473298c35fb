"""Subscriptions over a WebSocket, in the graphql-transport-ws protocol."""

from datetime import timedelta
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL

from waypost.accounts.callers import Caller, admit, bearer_token
from waypost.core.errors import Refusal
from waypost.db.sql import OUTAGES
from waypost.graph.context import Context
from waypost.graph.schema import schema


class _SocketContext(Context):
    # Strawberry puts the payload of `connection_init` here.
    connection_params: Any = None


class SocketEndpoint(GraphQL[Context, None]):
    """The caller is whoever `connection_init` names, as `{"Authorization": "Bearer KEY"}`; never a cookie."""

    def __init__(self) -> None:
        super().__init__(
            schema,
            subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
            connection_init_wait_timeout=timedelta(seconds=10),
            max_subscriptions_per_connection=10,
            # Another site's page gains nothing by connecting, as the browser adds no credential that counts.
            allowed_origins=["*"],
        )

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        nobody = Caller(request.scope["client"][0], "", None)
        return _SocketContext(request.app.state.services, nobody, request, Response())

    async def on_ws_connect(self, context: Context) -> dict[str, object]:
        assert isinstance(context, _SocketContext)
        sent = {name.lower(): str(value) for name, value in context.connection_params.items()}
        token = bearer_token(sent.get("authorization"))
        try:
            context.caller = await admit(context.services, token, context.caller.address)
        except (Refusal, *OUTAGES):
            raise ConnectionRejectionError from None
        if context.caller.known is None:
            raise ConnectionRejectionError
        return {}
