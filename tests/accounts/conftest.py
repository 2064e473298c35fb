import pytest

from tests.support.mail import mail_server
from tests.support.teams import session_of


@pytest.fixture
def mailbox():
    with mail_server() as mailbox:
        yield mailbox


@pytest.fixture
async def boss(owner):
    """The owner, signed in."""
    return await session_of(owner)


@pytest.fixture
async def admin(site):
    return await session_of(await site.add_user("admin@example.com", is_admin=True))
