"""Output that never holds up play, though the disk is full or nobody reads the pipe."""

import io
import queue
import threading
from collections.abc import Callable
from typing import Any

from voicegm.store.disk import cause

BACKLOG_LINES = 20_000
"""This is enough for hours of play. Lines beyond it are dropped."""
PARTING_SECONDS = 1.0
"""How long a reader is waited for at the end, after the last line that it took."""


class Outlet(io.RawIOBase):
    """Writes straight to a file. Given `behind`, for a pipe, it opens and writes on a thread instead."""

    name = "outlet"

    def __init__(
        self, opener: Callable[[], io.FileIO], on_failure: Callable[[str], None], *, behind: bool
    ) -> None:
        """`on_failure` gets the cause of the first failure, in the thread of whoever writes next."""
        self._opener = opener
        self._on_failure = on_failure
        self._file = None if behind else opener()
        self._failure = ""
        self._reported = False
        self._sent = 0
        self._backlog: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._drain, name="outlet", daemon=True) if behind else None
        if self._thread:
            self._thread.start()

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        if not self._thread:
            self._send(bytes(data))
        elif self._backlog.qsize() < BACKLOG_LINES:
            self._backlog.put(bytes(data))
        else:
            self._failure = self._failure or "nothing is reading it"
        self._report()
        return len(data)

    def close(self) -> None:
        if self.closed:
            return
        super().close()
        if self._thread:
            self._backlog.put(None)
            sent = -1
            while self._thread.is_alive() and sent != (sent := self._sent):
                self._thread.join(PARTING_SECONDS)
            if self._thread.is_alive():
                self._failure = self._failure or "nothing is reading it"
        elif self._file:
            self._file.close()
        self._report()

    def _report(self) -> None:
        if self._failure and not self._reported:
            self._reported = True
            self._on_failure(self._failure)

    def _drain(self) -> None:
        self._send(b"")  # A reader of a named pipe is waiting for it to be opened.
        while (data := self._backlog.get()) is not None:
            self._send(data)
            self._sent += 1
        if self._file:
            self._file.close()

    def _send(self, data: bytes) -> None:
        try:
            self._file = self._file or self._opener()
            while data:
                data = data[self._file.write(data) or 0 :]
        except OSError as error:
            self._failure = self._failure or cause(error)
