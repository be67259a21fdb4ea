"""Everything that one run stores about its players, and forgetting a player in all of it."""

import contextlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from voicegm.core.errors import UserError
from voicegm.core.events import Forgot, Reloaded
from voicegm.core.game import GameBox
from voicegm.core.memory import Memory
from voicegm.core.wordings import listed
from voicegm.store import clips, forgotten, paths, saved_games
from voicegm.store.disk import cause, exclusive
from voicegm.store.journal import Journal
from voicegm.store.memory import erase, load_memory, save_memory
from voicegm.store.settings import Settings
from voicegm.store.snapshots import GUEST


class Storage:
    def __init__(self, games: Mapping[str, GameBox], settings: Settings) -> None:
        self.journal = Journal(games)
        self._games = games
        self._settings = settings
        self._name_spoken = False
        """Someone has been forgotten, and the host has said their name since, if only to confirm it."""

    def recall(self) -> Memory:
        """Voice prints from before the settings forbade them are erased now."""
        stored = load_memory()
        if (memory := self._storable(stored)) != stored:
            with contextlib.suppress(UserError):  # The next write fails too, and is reported.
                self.remember(memory)
        return memory

    def reload(self) -> Reloaded:
        """Start afresh from the disk. Whoever was forgotten before now can be remembered anew."""
        memory = self.recall()
        self.close()
        self.journal = Journal(self._games)
        return Reloaded(memory, self.journal.to_offer().saves)

    def close(self) -> None:
        self.journal.close()
        if self._name_spoken:
            with contextlib.suppress(OSError):
                _delete_spoken_lines()
            self._name_spoken = False

    def remember(self, memory: Memory) -> None:
        """Raises UserError. Nothing is written of a forgotten player, or of voices if that is not wanted."""
        save_memory(memory, self._storable)

    def forget(self, player: str | None) -> Forgot:
        """None deletes the clips that name nobody. One part's failure does not stop the others."""
        parts: dict[str, Callable[[], object]] = {"the recordings": self._delete_unnamed_clips}
        if player is not None:
            self.journal.forgotten.add(player)
            self._name_spoken = True
            parts = {
                "my list of the forgotten": partial(forgotten.announce, player),
                "my memory": partial(erase, player),
                "the saved games": partial(saved_games.erase, player, self._games),
                "the recordings": partial(self._erase_clips, player),
                "my spoken lines": _delete_spoken_lines,
            }
        failures, unnamed = {}, 0
        try:
            with exclusive():
                for part, clear in parts.items():
                    try:
                        clear()
                    except (OSError, UserError) as error:
                        failures[part] = error
                unnamed = sum(len(clips.unnamed(folder)) for folder in self._clip_folders())
        except OSError as error:
            failures = {"the disk": error}
        return Forgot(player, _sentence(failures), unnamed)

    def forgotten(self, names: Collection[str]) -> set[str]:
        """Those of whom nothing may be stored. A guest in a resumed game is one of them."""
        return self.journal.forgotten.among(names) | {name for name in names if name.startswith(GUEST)}

    def _storable(self, memory: Memory) -> Memory:
        memory = memory.without(self.forgotten(memory.names))
        if self._settings.remember_voices:
            return memory
        return replace(
            memory, regulars={name: replace(each, voices=()) for name, each in memory.regulars.items()}
        )

    def _clip_folders(self) -> set[Path]:
        return clips.folders() | (
            {self._settings.save_audio.resolve()} if self._settings.save_audio else set()
        )

    def _erase_clips(self, player: str) -> None:
        for folder in self._clip_folders():
            clips.erase(folder, player)

    def _delete_unnamed_clips(self) -> None:
        for folder in self._clip_folders():
            clips.delete(folder, clips.unnamed(folder))


def _delete_spoken_lines() -> None:
    """Some of the host's cached lines say the name, and their files do not show which."""
    for line in paths.lines_dir().glob("*"):
        line.unlink(missing_ok=True)


def _sentence(failures: Mapping[str, Exception]) -> str:
    if not failures:
        return ""
    first = next(iter(failures.values()))
    why = f"{cause(first)}." if isinstance(first, OSError) else str(first)
    return f"The trouble is with {listed(list(failures))}: {why}"
