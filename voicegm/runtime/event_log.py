"""The file behind `--events`."""

import io
import json
import sys
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from voicegm.core.errors import UserError
from voicegm.runtime.outlet import Outlet


class EventLog:
    """A failure is named once, and the game goes on. A pipe's reader may come late, and misses nothing."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._outlet = None
        try:
            if path:
                self._outlet = Outlet(partial(io.FileIO, path, "a"), self._complain, behind=path.is_fifo())
        except OSError as error:
            raise UserError(f"Cannot write events to {path}: {error.strerror}.") from error

    def write(self, kind: str, fields: Mapping[str, object]) -> None:
        if self._outlet:
            line = json.dumps({"type": kind, "time": round(time.time(), 3), **fields}) + "\n"
            self._outlet.write(line.encode())

    def close(self) -> None:
        if self._outlet:
            self._outlet.close()

    def _complain(self, cause: str) -> None:
        print(f"Cannot write events to {self._path}: {cause}.", file=sys.stderr)
