"""Keeps the game in play on disk, and finds the unfinished games that can be taken up again."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import filelock

from voicegm.core.errors import UserError
from voicegm.core.memory import Opened, Saved, Snapshot
from voicegm.store import journal_file, paths, saved_games, snapshots
from voicegm.store.disk import cause, exclusive
from voicegm.store.forgotten import Forgotten
from voicegm.store.journal_file import JournalFile


@dataclass(frozen=True)
class Unfinished:
    saves: tuple[Saved, ...]
    """The newest comes first. Save with one's `Opened`, the very object, to go on in its file."""
    notices: tuple[str, ...]
    """What the table should be told about damage."""


class Journal:
    """Other running copies may use the same folder at the same time."""

    def __init__(self, games: saved_games.Games) -> None:
        self.forgotten = Forgotten()
        self._games = games
        self._file: JournalFile | None = None
        self._lock: filelock.BaseFileLock | None = None
        self._offered: list[JournalFile] = []
        """The games that the host may come back to, the latest last."""
        self._names: set[str] = set()
        self._hidden: set[str] = set()

    def to_resume(self, game: str | None = None) -> Unfinished:
        """The latest unfinished game, of any kind or of this one, even behind games that were finished."""
        notices: list[str] = []
        files = (file for file in self._read(notices) if game in (None, file.opened.game))
        first = next((file for file in files if not file.snapshot.over), None)
        return self._offer([first and saved_games.latest(itertools.chain([first], files))], notices)

    def to_offer(self) -> Unfinished:
        """Each game's latest save, if it is unfinished. A table that has finished one since has moved on."""
        notices: list[str] = []
        files = self._read(notices)
        newest = list(itertools.islice(files, 1))
        recent_damage = notices[:]
        scans = zip(self._games, itertools.tee(itertools.chain(newest, files), len(self._games)), strict=True)
        latest = [saved_games.latest(f for f in scan if f.opened.game == game) for game, scan in scans]
        return self._offer(latest, recent_damage)

    def save(self, opened: Opened, snapshot: Snapshot) -> None:
        """When this returns, the snapshot is on the disk. After a UserError, the one before still is."""
        try:
            with exclusive():
                hidden = self._hidden
                snapshot = self._anonymous(snapshot)
                if file := self._file_for(opened):
                    if hidden != self._hidden:
                        file.size = 0  # Its earlier lines may name someone who has just been forgotten.
                    file.write(snapshot)
                else:
                    self._begin(opened, snapshot)
        except OSError as error:
            raise UserError(f"Could not save the game in {paths.games_dir()}: {cause(error)}.") from error

    def close(self) -> None:
        """Let other copies resume the game."""
        if self._lock:
            self._lock.release()
        self._file = self._lock = None

    def _read(self, notices: list[str]) -> Iterator[JournalFile]:
        """The games that no other copy is playing, newest first. Each that cannot be read adds a notice."""
        for path in saved_games.newest_first():
            if (self._file and self._file.path == path) or not saved_games.in_play(path):
                try:
                    yield journal_file.read(path, self._games)
                except UserError as error:
                    notices.append(str(error))

    def _offer(self, latest: Iterable[JournalFile | None], notices: list[str]) -> Unfinished:
        files = [file for file in latest if file and not file.snapshot.over]
        files.sort(key=lambda file: (file.played, int(file.path.stem)), reverse=True)
        self._offered += files
        recovered = (
            f"The saved game of {file.box.title} was damaged. The score that I recovered is: "
            f"{snapshots.score_in_words(file.box, file.opened, file.snapshot)}."
            for file in files
            if not file.size
        )
        return Unfinished(tuple((file.opened, file.snapshot) for file in files), (*notices, *recovered))

    def _anonymous(self, snapshot: Snapshot) -> Snapshot:
        self._names |= snapshots.names_in(snapshot)  # A state can still name a player who has left.
        self._hidden = self.forgotten.among(self._names)
        return snapshots.without(snapshot, self._hidden)

    def _file_for(self, opened: Opened) -> JournalFile | None:
        """None for a new game, and for one that another copy has played on since it was offered."""
        if self._file and self._file.opened is opened:
            return self._file
        self.close()
        file = next((file for file in reversed(self._offered) if file.opened is opened), None)
        if file and (lock := saved_games.try_lock(file.path)):
            self._lock = lock
            with contextlib.suppress(UserError):
                if journal_file.read(file.path, self._games).snapshot == self._anonymous(file.snapshot):
                    self._file = file
        return self._file

    def _begin(self, opened: Opened, snapshot: Snapshot) -> None:
        self.close()
        path, self._lock = saved_games.claim_next()
        file = JournalFile(path, self._games[opened.game], opened, snapshot)
        file.write(snapshot)
        self._file, self._offered = file, [*self._offered[-saved_games.KEPT_GAMES :], file]
        saved_games.prune(self._games)
