"""Clearing away what accounts leave behind."""

from waypost.accounts.audit import forget_old_events
from waypost.accounts.invitations import forget_expired_invitations
from waypost.accounts.sessions import forget_ended_sessions
from waypost.services import Services
from waypost.worker.jobs import Job


async def _tidy(services: Services) -> bool:
    await forget_ended_sessions()
    await forget_expired_invitations()
    await forget_old_events()
    return False


JOBS = (Job("Tidying accounts", _tidy, rest_seconds=3600),)
