"""Background work. A module of this folder lists its own as `JOBS`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from waypost.services import Services


@dataclass(frozen=True)
class Job:
    """Every node runs every job, so a job must be safe to run on several at once."""

    name: str
    # Does a small piece of work, and gives True if there is more to do at once.
    step: Callable[[Services], Awaitable[bool]]
    rest_seconds: float
