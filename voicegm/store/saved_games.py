"""The folder of saved games: which to offer, which to delete, and taking a player out of them all."""

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import filelock

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.store import journal_file, paths, snapshots
from voicegm.store.disk import PRIVATE_FOLDER
from voicegm.store.forgotten import mentions, spellings
from voicegm.store.journal_file import JournalFile, LaterFormat

KEPT_GAMES = 20
"""How many played games are kept, besides each game's latest unfinished one."""

Games = Mapping[str, GameBox]

_NAME = re.compile(r"\d+\.jsonl")


def newest_first() -> list[Path]:
    found = (path for path in paths.games_dir().glob("*.jsonl") if _NAME.fullmatch(path.name))
    return sorted(found, key=lambda path: int(path.stem), reverse=True)


def latest(files: Iterable[JournalFile]) -> JournalFile | None:
    """The first of the files, unless it is empty and hides an unfinished game that was played."""
    newest = None
    for file in files:
        if file.played:
            return newest if newest and file.snapshot.over else file
        newest = newest or file
    return newest


def claim_next() -> tuple[Path, filelock.BaseFileLock]:
    """Games are numbered and not dated, because a small computer often wakes with the wrong time."""
    paths.games_dir().mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
    numbers = itertools.count(max((int(path.stem) for path in newest_first()), default=0) + 1)
    while True:
        path = paths.games_dir() / f"{next(numbers):06}.jsonl"
        if lock := try_lock(path):
            return path, lock


def prune(games: Games) -> None:
    """Only played games are counted, so starting an empty one never costs a game that was played."""
    if len(older := newest_first()[1:]) < KEPT_GAMES:
        return
    for path in list(_surplus(older, games)):
        if not in_play(path):
            with contextlib.suppress(OSError):
                path.unlink()
                path.with_suffix(".lock").unlink(missing_ok=True)


def _surplus(older: list[Path], games: Games) -> Iterator[Path]:
    count, spared = 0, set()
    for path in older:
        try:
            file = journal_file.read(path, games)
        except LaterFormat:
            continue
        except UserError:
            file = None  # It may have been played, so it counts as if it was.
        played = file is None or file.played
        count += played
        if file and not file.snapshot.over and (kind := (file.opened.game, played)) not in spared:
            spared.add(kind)
        elif not played or count > KEPT_GAMES:
            yield path


def erase(name: str, games: Games) -> None:
    """Take a player out of every saved game, those in play too. Raises OSError or LaterFormat."""
    later = None
    for draft in paths.games_dir().glob(".*.tmp"):
        draft.unlink()
    for path in newest_first():
        try:
            file = journal_file.read(path, games)
        except LaterFormat as error:
            later = error if mentions(path.read_bytes(), name) else later
        except UserError:
            if mentions(path.read_bytes(), name):
                path.unlink()
        else:
            everyone = snapshots.names_in(file.snapshot) | journal_file.names_ever(path)
            if names := spellings(name, everyone):
                replace(file, size=0).write(snapshots.without(file.snapshot, names))
    if later:
        raise later


def try_lock(path: Path) -> filelock.BaseFileLock | None:
    """A game in play is locked. The system drops the lock when its process dies, however it dies."""
    lock = filelock.FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        return None
    return lock


def in_play(path: Path) -> bool:
    try:
        lock = try_lock(path)
    except OSError:
        return False  # The disk is full or read-only, so nobody else could have made a lock either.
    if lock:
        lock.release()
    return lock is None
