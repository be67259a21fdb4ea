"""Writing that survives a power cut, and the version check that every stored format shares."""

import contextlib
import logging
import os
import sys
import tempfile
from pathlib import Path

from voicegm.core.errors import UserError

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700

notices = logging.getLogger("voicegm.store")
"""For what users should know but need not act on. Unless configured, logging prints warnings on stderr."""


def cause(error: OSError) -> str:
    return error.strerror or str(error)


def require_known_version(path: Path, found: int, supported: int) -> None:
    if found > supported:
        raise UserError(
            f"{path} is in format version {found}, and this voicegm reads only up to version {supported}. "
            "Upgrade voicegm, or move that file away."
        )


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
