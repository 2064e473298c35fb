"""Letting redirects go first."""

import os


def yield_the_processor(niceness: int = 19) -> None:
    """Lower the calling thread's priority. Only Linux has one for each thread; elsewhere, do nothing."""
    if os.uname().sysname == "Linux":
        os.nice(niceness)
