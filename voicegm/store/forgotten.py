"""Who has been forgotten while this copy was running, so that it never writes them back."""

import contextlib
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from voicegm.interpret.names import find_player, name_key
from voicegm.store import codec, paths
from voicegm.store.disk import append_line, read_lines

VERSION = 1
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


class Forgotten:
    """Running copies tell each other through a file of short digests, which holds no names.

    Only the lines added since this object was made count, so someone of that name can be a regular later.
    """

    def __init__(self) -> None:
        self._lines: set[bytes] = set()
        self._earlier = len(self._read())

    def add(self, name: str) -> None:
        self._lines.add(_line(name))

    def among(self, names: Iterable[str]) -> set[str]:
        self._lines.update(self._read()[self._earlier :])
        return {name for name in names if self._lines and _line(name) in self._lines}

    def _read(self) -> list[bytes]:
        with contextlib.suppress(OSError):
            return read_lines(_path())
        return []


def announce(name: str) -> None:
    """Tell every running copy."""
    append_line(_path(), _line(name))


def spellings(name: str, names: Iterable[str]) -> set[str]:
    """Those of the names that are this one, in any case."""
    return {each for each in names if find_player(name, [each])}


def mentions(data: bytes, name: str) -> bool:
    """Whether a file that is too damaged to parse has this name in it."""
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), data.replace(b"\0", b"").decode(errors="replace"))
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE))


def _path() -> Path:
    return paths.data_dir() / "forgotten.jsonl"


def _line(name: str) -> bytes:
    digest = hashlib.sha256(name_key(name).encode()).hexdigest()[:6]
    return codec.encode({"version": VERSION, "digest": digest})
