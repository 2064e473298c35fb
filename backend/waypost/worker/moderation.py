"""Finishing what a change to the blocklist began."""

from waypost.moderation.sweep import sweep_some
from waypost.worker.jobs import Job

JOBS = (Job("Applying the blocklist", sweep_some, rest_seconds=2),)
