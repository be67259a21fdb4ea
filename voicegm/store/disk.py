"""Writing that survives a power cut, and the version check that every stored format shares."""

import contextlib
import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import filelock

from voicegm.core.errors import UserError
from voicegm.store import paths

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
LOCK_SECONDS = 5.0

notices = logging.getLogger("voicegm.store")
"""This logs what users should know but need not act on. Its warnings go to stderr."""


def cause(error: OSError) -> str:
    """In the same words on every system, which `strerror` is not."""
    return os.strerror(error.errno) if error.errno else str(error)


def require_known_version(path: Path, found: int, supported: int) -> None:
    if found > supported:
        raise UserError(
            f"{path} is in format version {found}, and this voicegm reads only up to version {supported}. "
            "Upgrade voicegm, or move that file away."
        )


@contextlib.contextmanager
def exclusive() -> Iterator[None]:
    """Keeps other running copies from writing saves, memory or clips meanwhile. It must not be nested."""
    paths.data_dir().mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(paths.data_dir() / "memory.lock", timeout=LOCK_SECONDS):
        yield


def append_line(path: Path, line: bytes) -> None:
    """Add a line to a private file, on a line of its own even if a power cut tore the one before."""
    path.touch(mode=PRIVATE_FILE)
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        after_a_torn_line = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * after_a_torn_line + line + b"\n")
        file.flush()
        os.fsync(file.fileno())


def read_lines(path: Path) -> list[bytes]:
    """A missing file has no lines."""
    try:
        return path.read_bytes().splitlines()
    except FileNotFoundError:
        return []


def sync_folder(folder: Path) -> None:
    """Make a new or renamed file's name durable. Windows and some network shares have no such call."""
    if sys.platform == "win32":
        return
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds either its old bytes or all of `data`. Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)
