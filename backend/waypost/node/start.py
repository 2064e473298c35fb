"""What happens once, before a node serves."""

import asyncio
import logging
import socket

from waypost.accounts.setup import is_setup_needed, setup_link
from waypost.app import reserved_words
from waypost.clicks.places import Places
from waypost.core.errors import StartupError
from waypost.installation import check_secret, hold_data_folder, note_address, prepare
from waypost.node.logs import start_logging
from waypost.node.supervisor import Supervisor
from waypost.services import Setup, open_services
from waypost.settings import Settings

logger = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    start_logging(settings)
    with _bind(host, port) as listener:
        if "base_url" not in settings.model_fields_set:
            settings = settings.model_copy(update={"base_url": _url_of(host, listener.getsockname()[1])})
        with hold_data_folder(settings):
            setup, link = asyncio.run(_prepare(settings))
            note_address(settings)
            # Only now, so that a proxy in front is refused, and tries another node, while this one migrates.
            listener.listen(2048)
            logger.info(
                "Waypost is at %s/admin and keeps its data in %s", settings.base_url, settings.data_dir
            )
            if link:
                print(f"\nOpen this one-time link to create the first admin:\n\n  {link}\n", flush=True)
            Supervisor(setup, listener, workers).run()
    logger.info("Waypost has stopped")


async def _prepare(settings: Settings) -> tuple[Setup, str | None]:
    setup = await prepare(settings, reserved_words())
    async with open_services(setup) as services:
        await check_secret(services)
        services.part(Places)  # a bad file must stop the start, rather than each process in turn
        return setup, setup_link(services) if await is_setup_needed() else None


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise StartupError(f"Cannot listen on {host} port {port}: {error.strerror}") from None
    return listener


def _url_of(host: str, port: int) -> str:
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"
