"""A progress bar for long commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress


@contextmanager
def progress_bar(first_step: str) -> Iterator[Callable[[str, int, int | None], None]]:
    """Gives `show(step, done, total)`. It draws only at a terminal, and leaves nothing behind."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(first_step, total=None)
        yield lambda step, done, total: bar.update(task, description=step, completed=done, total=total)
