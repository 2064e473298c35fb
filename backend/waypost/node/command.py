"""Running one command against the installation."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from waypost.app import reserved_words
from waypost.installation import hold_data_folder, prepare
from waypost.services import Services, open_services
from waypost.settings import load_settings

T = TypeVar("T")


def run(command: Callable[[Services], Awaitable[T]]) -> T:
    """It works on a fresh data folder, and beside a running server."""

    async def with_services() -> T:
        async with open_services(await prepare(settings, reserved_words())) as services:
            return await command(services)

    settings = load_settings()
    with hold_data_folder(settings):
        return asyncio.run(with_services())
