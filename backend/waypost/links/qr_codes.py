"""Links' QR codes, and the logos that a workspace keeps for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from waypost.cache.limits import Limit
from waypost.core.actor import Actor, Permission
from waypost.core.errors import ErrorCode, Refusal
from waypost.core.forwarding import QR_MARK
from waypost.core.qr_design import QrDesign
from waypost.core.text import clean_line
from waypost.db.models.links import QrLogo
from waypost.db.scope import scoped, workspace_of
from waypost.priority import yield_the_processor
from waypost.services import Services

MAX_LOGOS = 20
DRAWINGS = Limit("pictures", 600)


async def qr_code(
    services: Services, actor: Actor, short_url: str, design: QrDesign, logo_id: int | None = None
) -> bytes:
    from waypost.core.qr import draw_qr

    logos = scoped(QrLogo, actor, Permission.LINKS_READ)
    logo = None if logo_id is None else await logos.get_or_none(id=logo_id)
    if logo_id is not None and logo is None:
        raise _no_such_logo("logoId")
    text, png = f"{short_url}?{QR_MARK}", logo.png if logo else None
    return await paint(services, actor, lambda: draw_qr(text, design, png))


async def list_logos(actor: Actor) -> list[QrLogo]:
    return await scoped(QrLogo, actor, Permission.LINKS_READ).order_by("id")


async def add_logo(services: Services, actor: Actor, name: str, upload: bytes) -> QrLogo:
    from waypost.core.pictures import redraw

    workspace_id = workspace_of(actor, Permission.LINKS_WRITE)
    name = clean_line(name, "name", 100) or "Logo"
    png = await paint(services, actor, lambda: redraw(upload))
    if await QrLogo.filter(workspace_id=workspace_id).count() >= MAX_LOGOS:
        raise Refusal(ErrorCode.TOO_LONG, f"A workspace keeps at most {MAX_LOGOS} logos. Delete one first.")
    return await QrLogo.create(workspace_id=workspace_id, name=name, png=png)


async def delete_logo(actor: Actor, logo_id: int) -> None:
    if not await scoped(QrLogo, actor, Permission.LINKS_WRITE).filter(id=logo_id).delete():
        raise _no_such_logo("id")


async def paint(services: Services, actor: Actor, draw: Callable[[], bytes]) -> bytes:
    await services.limiter.spend(DRAWINGS, str(actor.user_id))
    return await asyncio.get_running_loop().run_in_executor(services.part(_painter), draw)


def _painter(services: Services) -> ThreadPoolExecutor:
    """One thread, so that large pictures are in memory one at a time."""
    pool = ThreadPoolExecutor(1, "pictures", initializer=yield_the_processor, initargs=(5,))
    return services.cleanup.enter_context(pool)


def _no_such_logo(field: str) -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "There is no such logo.", field)
