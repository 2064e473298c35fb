import pytest

from tests.support.teams import session_of


@pytest.fixture
async def admin(site):
    return await session_of(await site.add_user("admin@example.com", is_admin=True))
