from types import SimpleNamespace

import pytest

from tests.security.world import SECRET, furnish
from tests.support.teams import session_of
from waypost.links.outbound import Failure, FetchError, Outbound


@pytest.fixture
async def world(launch, monkeypatch):
    async def go_nowhere(*arguments, **options):
        raise FetchError(Failure.UNREACHABLE, "These tests make up addresses, so they fetch none.")

    monkeypatch.setattr(Outbound, "request", go_nowhere)
    site = await launch(rate_limits=False)
    owner = await session_of(await site.add_user(f"{SECRET}@example.com"))
    admin = await session_of(await site.add_user("admin@example.com", is_admin=True))
    return SimpleNamespace(site=site, owner=owner, admin=admin, ids=await furnish(owner, admin, "first"))
