from functools import partial

from waypost.db.models.transfer import ImportState
from waypost.transfer.queue import work_on_next
from waypost.transfer.uploads import tidy_imports
from waypost.worker.jobs import Job

# Two jobs, so that a long import keeps nobody from seeing a preview.
JOBS = [
    Job("Checking an uploaded file", partial(work_on_next, state=ImportState.CHECKING), rest_seconds=0.5),
    Job("Importing links", partial(work_on_next, state=ImportState.IMPORTING), rest_seconds=0.5),
    Job("Tidying imports", lambda _: tidy_imports(), rest_seconds=60),
]
