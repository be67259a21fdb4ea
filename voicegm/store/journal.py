"""The folder of saved games: which to offer, which file a game goes on in, and which to delete."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import filelock

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.core.memory import Opened, Saved, Snapshot
from voicegm.store import journal_file, paths, snapshots
from voicegm.store.disk import PRIVATE_FOLDER, cause, exclusive
from voicegm.store.forgotten import Forgotten, mentions, spellings
from voicegm.store.journal_file import JournalFile, LaterFormat

KEPT_GAMES = 20
"""How many played games are kept, besides each game's latest unfinished one."""

_NAME = re.compile(r"\d+\.jsonl")


@dataclass(frozen=True)
class Unfinished:
    saves: tuple[Saved, ...]
    """The newest comes first. Save with one's `Opened`, the very object, to go on in its file."""
    notices: tuple[str, ...]
    """What the table should be told about damage."""


class Journal:
    """Keeps the game in play on disk. Other running copies may use the same folder at the same time."""

    def __init__(self, games: Mapping[str, GameBox]) -> None:
        self.forgotten = Forgotten()
        self._games = games
        self._folder = paths.data_dir() / "games"
        self._file: JournalFile | None = None
        self._lock: filelock.BaseFileLock | None = None
        self._within_reach: dict[Path, JournalFile] = {}
        self._names: set[str] = set()
        self._hidden: set[str] = set()

    def to_resume(self, game: str | None = None) -> Unfinished:
        """The latest unfinished game, of any kind or of this one. A played one goes before an empty one."""
        notices: list[str] = []
        files = (f for f in self._files(notices) if not f.snapshot.over and game in (None, f.opened.game))
        chosen = None
        for file in files:
            chosen = chosen or file
            if self._played(file):
                chosen = file
                break
        return self._offer([chosen] if chosen else [], notices)

    def to_offer(self) -> Unfinished:
        """Each game's latest save, if it is unfinished. A table that has finished one since has moved on."""
        notices: list[str] = []
        latest: dict[str, JournalFile] = {}
        newer_damage: list[str] | None = None
        for file in self._files(notices):
            newer_damage = notices[:] if newer_damage is None else newer_damage
            if (held := latest.get(file.opened.game)) is None or (
                not self._played(held) and self._played(file)
            ):
                latest[file.opened.game] = file
            if len(latest) == len(self._games) and all(map(self._played, latest.values())):
                break
        files = sorted(
            latest.values(), key=lambda file: (self._played(file), int(file.path.stem)), reverse=True
        )
        return self._offer(
            [file for file in files if not file.snapshot.over],
            notices if newer_damage is None else newer_damage,
        )

    def save(self, opened: Opened, snapshot: Snapshot) -> None:
        """When this returns, the snapshot is on the disk. After a UserError, the one before still is."""
        try:
            with exclusive():
                hidden = self._hidden
                snapshot = self._anonymous(snapshot)
                if file := self._file_for(opened):
                    # Someone has just been forgotten, and the earlier lines may still name them.
                    file.size = file.size if hidden == self._hidden else 0
                    file.write(snapshot)
                else:
                    self._begin(opened, snapshot)
        except OSError as error:
            raise UserError(f"Could not save the game in {self._folder}: {cause(error)}.") from error

    def erase(self, name: str) -> None:
        """Take a player out of every saved game, those in play too. Raises OSError or LaterFormat."""
        later = None
        for draft in self._folder.glob(".*.tmp"):
            draft.unlink()
        for path in self._paths():
            try:
                file = journal_file.read(path, self._games)
            except LaterFormat as error:
                later = error if mentions(path.read_bytes(), name) else later
            except UserError:
                if mentions(path.read_bytes(), name):
                    path.unlink()
            else:
                if names := spellings(
                    name, snapshots.names_in(file.snapshot) | journal_file.players_ever(path)
                ):
                    replace(file, size=0).write(snapshots.without(file.snapshot, names))
        if later:
            raise later

    def close(self) -> None:
        """Let other copies resume the game."""
        if self._lock:
            self._lock.release()
        self._file = self._lock = None

    def _files(self, notices: list[str]) -> Iterator[JournalFile]:
        """The games that no other copy is playing, newest first. Each that cannot be read adds a notice."""
        for path in self._paths():
            if (self._file and self._file.path == path) or not _in_play(path):
                try:
                    yield journal_file.read(path, self._games)
                except UserError as error:
                    notices.append(str(error))

    def _offer(self, files: list[JournalFile], notices: list[str]) -> Unfinished:
        for file in files:
            self._within_reach[file.path] = file
            if not file.size:
                box = self._games[file.opened.game]
                score = snapshots.score_in_words(box, file.opened, file.snapshot)
                notices.append(
                    f"The saved game of {box.title} was damaged. The score that I recovered is: {score}."
                )
        return Unfinished(tuple((file.opened, file.snapshot) for file in files), tuple(notices))

    def _played(self, file: JournalFile) -> bool:
        return snapshots.was_played(self._games[file.opened.game], file.opened, file.snapshot)

    def _anonymous(self, snapshot: Snapshot) -> Snapshot:
        self._names |= snapshots.names_in(snapshot)  # A state can outlast its players' seats.
        self._hidden = self.forgotten.among(self._names)
        return snapshots.without(snapshot, self._hidden)

    def _file_for(self, opened: Opened) -> JournalFile | None:
        """None for a new game, and for one that another copy has played on since it was offered."""
        if self._file and self._file.opened is opened:
            return self._file
        self.close()
        file = next((file for file in self._within_reach.values() if file.opened is opened), None)
        if file and (lock := _try_lock(file.path)):
            self._lock = lock
            with contextlib.suppress(UserError):
                if journal_file.read(file.path, self._games).snapshot == self._anonymous(file.snapshot):
                    self._file = file
        return self._file

    def _begin(self, opened: Opened, snapshot: Snapshot) -> None:
        self.close()
        self._folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        file = JournalFile(self._claim_next(), opened, snapshot)
        file.write(snapshot)
        self._file = file
        others = {path: each for path, each in self._within_reach.items() if each.opened is not opened}
        self._within_reach = dict([*others.items(), (file.path, file)][-KEPT_GAMES:])
        self._prune()

    def _claim_next(self) -> Path:
        """Games are numbered and not dated, because a small computer often wakes with the wrong time."""
        number = max((int(path.stem) for path in self._paths()), default=0)
        while self._lock is None:
            number += 1
            path = self._folder / f"{number:06}.jsonl"
            self._lock = _try_lock(path)
        return path

    def _prune(self) -> None:
        """Empty games are counted apart, so that starting one never costs a game that was played."""
        if len(older := self._paths()[1:]) < KEPT_GAMES:
            return
        played, latest = 0, set()
        for path in older:
            try:
                file = journal_file.read(path, self._games)
            except LaterFormat:
                continue
            except UserError:
                played += 1
                keep = played <= KEPT_GAMES
            else:
                kind = (file.opened.game, was_played := self._played(file))
                played += was_played
                keep = (was_played and played <= KEPT_GAMES) or not (file.snapshot.over or kind in latest)
                latest |= set() if file.snapshot.over else {kind}
            if not keep and not _in_play(path):
                with contextlib.suppress(OSError):
                    path.unlink()
                    path.with_suffix(".lock").unlink(missing_ok=True)

    def _paths(self) -> list[Path]:
        """Newest first."""
        found = (path for path in self._folder.glob("*.jsonl") if _NAME.fullmatch(path.name))
        return sorted(found, key=lambda path: int(path.stem), reverse=True)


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
        return False  # The disk is full or read-only, so nobody else could have made a lock either.
    if lock:
        lock.release()
    return lock is None
