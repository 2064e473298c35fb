"""The journal on disk: files of one JSON click a line, each locked by its writer while it may grow."""

import fcntl
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from waypost.core.visit import Click
from waypost.services import Services

_SUFFIX = ".clicks"
_decoder = msgspec.json.Decoder(Click)


@dataclass(frozen=True)
class Segment:
    path: Path
    size: int
    # Its writer has closed it or died, so `size` is final.
    finished: bool


@dataclass(frozen=True)
class Reading:
    clicks: list[Click]
    end: int
    unreadable: int


def journal_folder(services: Services) -> Path:
    # Named for the database, since its clicks mean nothing to another one, or to a restored one.
    return services.settings.data_dir / "journal" / services.identity


def create_segment(folder: Path) -> int:
    """An open, locked file. Its name is random because containers share volumes and reuse process ids."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{time.time_ns():016x}-{secrets.token_hex(8)}"
    file = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND, 0o600)
    try:
        # Locked before the drain can see it, or it would be taken for a dead writer's and deleted.
        fcntl.flock(file, fcntl.LOCK_EX)
        draft.rename(draft.with_suffix(_SUFFIX))
    except OSError:
        os.close(file)
        raise
    return file


def list_segments(folder: Path) -> list[Segment]:
    """Oldest first."""
    segments = []
    for path in sorted(folder.glob(f"*{_SUFFIX}")):
        with try_lock(path) as finished:
            segments.append(Segment(path, path.stat().st_size, finished))
    return segments


def delete_segments(segments: list[Segment]) -> None:
    for segment in segments:
        segment.path.unlink()
    folder = os.open(segments[0].path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def set_aside(folder: Path, clicks: list[Click]) -> None:
    """Renaming the file to end in .clicks has them tried again."""
    with (folder / "unrecordable.jsonl").open("ab") as file:
        file.write(msgspec.json.Encoder().encode_lines(clicks))


def folder_size(folder: Path) -> int:
    size = 0
    for path in folder.glob(f"*{_SUFFIX}"):
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return size


@contextmanager
def try_lock(path: Path) -> Iterator[bool]:
    file = os.open(path, os.O_RDONLY)
    try:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield False
        else:
            yield True
    finally:
        os.close(file)


def read_segment(segment: Segment, start: int, most_bytes: int) -> Reading:
    with segment.path.open("rb") as file:
        file.seek(start)
        data = file.read(min(most_bytes, segment.size - start))
        if not data.endswith(b"\n"):
            data += file.readline(segment.size - file.tell())
    if not segment.finished:
        data = data[: data.rfind(b"\n") + 1]  # the rest is still being written
    try:
        return Reading(_decoder.decode_lines(data), start + len(data), 0)
    except ValueError:
        lines = [_decode_or_none(line) for line in data.splitlines()]
        return Reading([click for click in lines if click], start + len(data), lines.count(None))


def _decode_or_none(line: bytes) -> Click | None:
    try:
        # A power cut can leave zeros where earlier records should be.
        return _decoder.decode(line.rpartition(b"\0")[2])
    except ValueError:
        return None
