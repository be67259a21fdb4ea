"""Where a worker's traceback is kept. It names code only: an exception's message could quote a player."""

import contextlib
import threading
import time
import traceback
from pathlib import Path

from voicegm.store.disk import write_atomically
from voicegm.store.paths import data_dir

LOG_BYTES = 128 * 1024
ENTRY_BYTES = 16 * 1024
_HEADING = b"=== "
_lock = threading.Lock()


def log_path() -> Path:
    return data_dir() / "crashes.log"


def describe(error: BaseException) -> str:
    """The traceback of an error and of its causes, with their types and none of their messages or values."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    return "".join(
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(each.__traceback__))}"
        f"{type(each).__name__}\n"
        for each in reversed(chain)
    )


def record(worker: str, fate: str, trace: bytes) -> None:
    """The oldest entries make room. A log that cannot be written must not stop the worker's restart."""
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} The {worker} worker {fate}.\n"
    path = log_path()
    with _lock, contextlib.suppress(OSError):
        log = (path.read_bytes() if path.exists() else b"") + _HEADING + heading.encode() + trace
        if len(log) > LOG_BYTES:
            log = log[log.index(_HEADING, len(log) - LOG_BYTES) :]
        write_atomically(path, log)


def last_crash() -> str | None:
    """The newest entry's heading: when, which worker, and how it ended."""
    try:
        lines = log_path().read_bytes().splitlines()
    except OSError:
        return None
    headings = [line.removeprefix(_HEADING) for line in lines if line.startswith(_HEADING)]
    return headings[-1].decode(errors="replace") if headings else None
