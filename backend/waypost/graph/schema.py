"""The schema, put together from the QUERIES, MUTATIONS and SUBSCRIPTIONS of each package in this folder."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import strawberry
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.exceptions import InvalidOperationTypeError
from strawberry.tools import merge_types
from strawberry.types.graphql import OperationType

from waypost.core.errors import ErrorCode, Refusal
from waypost.graph.common import BigInt
from waypost.graph.documents import WithinLimits
from waypost.graph.masking import ExplainOrMask
from waypost.graph.subscriptions import guard_subscriptions


class _Schema(strawberry.Schema):
    def process_errors(self, *_: Any, **__: Any) -> None:
        """Strawberry would log each caller's mistake, with the query and any password in it."""

    async def execute(self, *arguments: Any, **options: Any) -> Any:
        allowed = options.get("allowed_operation_types") or OperationType
        options["allowed_operation_types"] = set(allowed) - {OperationType.SUBSCRIPTION}
        try:
            return await super().execute(*arguments, **options)
        except InvalidOperationTypeError as error:
            if error.operation_type is not OperationType.SUBSCRIPTION:
                raise
            message = "A subscription needs a WebSocket, or the header `Accept: text/event-stream`."
            raise Refusal(ErrorCode.INVALID, message) from None

    async def stream(self, *arguments: Any, **options: Any) -> Any:
        # HTTP names its own. A socket is admitted only once, so it may not carry queries or mutations.
        options.setdefault("allowed_operation_types", {OperationType.SUBSCRIPTION})
        return await super().stream(*arguments, **options)


def _root(name: str, attribute: str) -> type | None:
    folders = [module.name for module in iter_modules([str(Path(__file__).parent)]) if module.ispkg]
    packages = [import_module(f"{__package__}.{folder}") for folder in folders]
    parts = tuple(part for package in packages for part in getattr(package, attribute, ()))
    return merge_types(name, parts) if parts else None


schema = _Schema(
    query=_root("Query", "QUERIES"),  # type: ignore[arg-type]
    mutation=_root("Mutation", "MUTATIONS"),
    subscription=_root("Subscription", "SUBSCRIPTIONS"),
    config=StrawberryConfig(
        scalar_map={
            BigInt: strawberry.scalar(
                name="BigInt",
                description="A whole number that may pass 32 bits. It travels as a JSON number.",
                serialize=int,
                parse_value=int,
            )
        }
    ),
    extensions=[ExplainOrMask, WithinLimits],
)
guard_subscriptions(schema._schema)
