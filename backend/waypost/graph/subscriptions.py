"""Holding open subscriptions to what their callers may do now."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from inspect import isawaitable
from typing import Any

from graphql import GraphQLResolveInfo, GraphQLSchema

from waypost.accounts.callers import look_again, spend_calls
from waypost.core.actor import Actor
from waypost.graph.context import Context

LOOK_AGAIN_SECONDS = 2.0
_ENDED = object()


def guard_subscriptions(schema: GraphQLSchema) -> None:
    """A resolver then needs to check permission only once, at its start."""
    for field in schema.subscription_type.fields.values() if schema.subscription_type else ():
        assert field.subscribe
        field.subscribe = _guarded(field.subscribe)


def _guarded(subscribe: Callable[..., Any]) -> Callable[..., AsyncGenerator[Any, None]]:
    async def events(
        root: None, info: GraphQLResolveInfo[Context], **arguments: Any
    ) -> AsyncGenerator[Any, None]:
        context: Context = info.context
        await spend_calls(context.services, context.caller, 1)  # a socket is admitted only once
        # Whenever the caller's standing changes, the resolver starts afresh, and so judges them again.
        while True:
            actor = await _actor_now(context)
            source = subscribe(root, info, **arguments)
            async with aclosing(
                _while_unchanged(await source if isawaitable(source) else source, context, actor)
            ) as run:
                async for event in run:
                    if event is _ENDED:
                        return
                    yield event

    return events


async def _while_unchanged(
    source: AsyncGenerator[Any, None], context: Context, actor: Actor | None
) -> AsyncGenerator[Any, None]:
    """Looks before passing on each event, and now and then while there is none."""
    async with aclosing(source):
        while True:
            coming = asyncio.ensure_future(anext(source, _ENDED))
            try:
                is_ready = False
                while not is_ready:
                    is_ready = bool((await asyncio.wait([coming], timeout=LOOK_AGAIN_SECONDS))[0])
                    if await _actor_now(context) != actor:
                        return
            finally:
                coming.cancel()
                await asyncio.gather(coming, return_exceptions=True)
            yield coming.result()


async def _actor_now(context: Context) -> Actor | None:
    context.caller = await look_again(context.services, context.caller)
    return context.caller.known
