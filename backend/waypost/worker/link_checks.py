from waypost.links.health import check_due_links
from waypost.worker.jobs import Job

JOBS = [Job("Checking destinations", check_due_links, rest_seconds=30)]
