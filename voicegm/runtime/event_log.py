"""The file behind `--events`."""

import json
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from voicegm.core.errors import UserError


class EventLog:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._complained = False
        try:
            self._file = path.open("ab", buffering=0) if path else None
        except OSError as error:
            raise UserError(f"Cannot write events to {path}: {error.strerror}.") from error

    def write(self, kind: str, fields: Mapping[str, object]) -> None:
        """A failure is named once, and the game goes on."""
        if self._file is None:
            return
        line = json.dumps({"type": kind, "time": round(time.time(), 3), **fields}) + "\n"
        try:
            self._file.write(line.encode())
        except OSError as error:
            if not self._complained:
                print(f"Cannot write events to {self._path}: {error.strerror}.", file=sys.stderr)
            self._complained = True

    def close(self) -> None:
        if self._file:
            self._file.close()
