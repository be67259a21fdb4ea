"""Saved games: one locked JSON Lines file for each, a heading and then a snapshot per line."""

import contextlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import filelock
import msgspec

from voicegm.core.errors import UserError
from voicegm.core.memory import Opened, Snapshot
from voicegm.store import codec, paths
from voicegm.store.disk import PRIVATE_FOLDER, cause, notices, write_atomically

VERSION = 1
KEPT_GAMES = 20
MAX_BYTES = 4_000_000
"""Of snapshots in one journal. Past it, all but the last two are dropped."""

_NAME = re.compile(r"\d+\.jsonl")


@dataclass(frozen=True)
class _Heading:
    version: int
    opened: Opened


@dataclass
class _Book:
    """One game's file, as far as it is known to be sound."""

    path: Path
    opened: Opened
    heading: bytes
    last: bytes
    """The last whole snapshot line."""
    end: int
    """Where that line ends. Anything after it is torn, and is written over."""


class Journal:
    """Keeps the game in play on disk. Other instances may use the same folder at the same time."""

    def __init__(self) -> None:
        self._folder = paths.data_dir() / "games"
        self._book: _Book | None = None
        self._lock: filelock.BaseFileLock | None = None
        self._offered: _Book | None = None

    def unfinished(self, among: int = KEPT_GAMES) -> tuple[Opened, Snapshot] | None:
        """The last unfinished game that no other instance is playing. Save with its `Opened` to go on.

        Only the newest `among` games are looked at.
        """
        for path in self._journals()[:among]:
            mine = self._book is not None and self._book.path == path
            if not mine and _in_play(path):
                continue
            if (found := _read(path)) and not found[1].over:
                self._offered, snapshot = found
                return self._offered.opened, snapshot
        return None

    def save(self, opened: Opened, snapshot: Snapshot) -> None:
        """When this returns, the snapshot is on the disk. After a UserError, the one before still is."""
        line = codec.encode(snapshot) + b"\n"
        try:
            if book := self._book_for(opened):
                _append(book, line)
            else:
                self._begin(opened, line)
        except OSError as error:
            raise UserError(f"Could not save the game in {self._folder}: {cause(error)}.") from error

    def close(self) -> None:
        """Let other instances resume the game. A later `save` starts a new journal, unless it resumes one."""
        if self._lock:
            self._lock.release()
        self._book = self._lock = None

    def _book_for(self, opened: Opened) -> _Book | None:
        """None for a new game, and for one whose file was taken or removed meanwhile."""
        if self._offered and self._offered.opened is opened:
            self._take_up(self._offered)
            self._offered = None
        book = self._book
        same_game = book is not None and (book.opened is opened or book.opened == opened)
        return book if book and same_game and _size(book.path) >= book.end - 1 else None

    def _take_up(self, offered: _Book) -> None:
        self.close()
        if not (lock := _try_lock(offered.path)):
            return
        self._lock = lock
        if (now := _read(offered.path)) and (now[0].last, now[0].end) == (offered.last, offered.end):
            self._book = offered

    def _begin(self, opened: Opened, line: bytes) -> None:
        self.close()
        self._folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        path = self._claim_next()
        heading = codec.encode(_Heading(VERSION, opened)) + b"\n"
        write_atomically(path, heading + line)
        self._book = _Book(path, opened, heading, line, len(heading) + len(line))
        for old in self._journals()[KEPT_GAMES:]:
            _discard(old)

    def _claim_next(self) -> Path:
        """Games are numbered and not dated, as a small computer often wakes with the wrong time."""
        number = max((int(path.stem) for path in self._journals()), default=0)
        while True:
            number += 1
            path = self._folder / f"{number:06}.jsonl"
            self._lock = _try_lock(path)
            if self._lock and not path.exists():
                return path
            self.close()

    def _journals(self) -> list[Path]:
        """Newest first."""
        found = (path for path in self._folder.glob("*.jsonl") if _NAME.fullmatch(path.name))
        return sorted(found, key=lambda path: int(path.stem), reverse=True)


def _append(book: _Book, line: bytes) -> None:
    if line == book.last and _size(book.path) == book.end:
        return
    if book.end - len(book.heading) > MAX_BYTES:
        kept = book.heading + book.last + line
        write_atomically(book.path, kept)
        book.end = len(kept)
    else:
        _write_after(book.path, book.end, line)
        book.end += len(line)
    book.last = line


def _write_after(path: Path, end: int, line: bytes) -> None:
    with path.open("r+b") as file:
        # The line before may have lost just its newline, so write that again too.
        file.seek(end - 1)
        file.write(b"\n" + line)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())


def _read(path: Path) -> tuple[_Book, Snapshot] | None:
    try:
        data = path.read_bytes()
        heading = data.partition(b"\n")[0] + b"\n"
        codec.check_version(path, heading, VERSION)
        for line, end in _lines_from_last(data, len(heading)):
            with contextlib.suppress(*codec.DAMAGE):
                snapshot = msgspec.json.decode(line, type=Snapshot)
                opened = msgspec.json.decode(heading, type=_Heading).opened
                return _Book(path, opened, heading, line + b"\n", end + 1), snapshot
        fault = "it is damaged"
    except FileNotFoundError:
        return None
    except OSError as error:
        fault = cause(error)
    except codec.DAMAGE:
        fault = "it is damaged"
    notices.warning("The saved game %s cannot be read: %s.", path, fault)
    return None


def _lines_from_last(data: bytes, start: int) -> Iterator[tuple[bytes, int]]:
    """Each line and where it ends. A power cut can leave NUL bytes, which end a line too."""
    for match in reversed(list(re.compile(rb"[^\n\0]+").finditer(data, start))):
        yield match[0], match.end()


def _try_lock(path: Path) -> filelock.BaseFileLock | None:
    """The system drops the lock when its process dies, however it dies."""
    lock = filelock.FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        return None
    return lock


def _in_play(path: Path) -> bool:
    try:
        lock = _try_lock(path)
    except OSError:
        return False  # A full or read-only disk, where nobody else could have made a lock either.
    if lock:
        lock.release()
    return lock is None


def _discard(path: Path) -> None:
    """Spares a game in play, and one from a later release."""
    with contextlib.suppress(OSError, UserError):
        if _in_play(path):
            return
        with path.open("rb") as file, contextlib.suppress(*codec.DAMAGE):
            codec.check_version(path, file.readline(), VERSION)
        path.unlink()
        path.with_suffix(".lock").unlink(missing_ok=True)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
