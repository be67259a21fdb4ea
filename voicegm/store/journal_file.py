"""One saved game's file: a heading and then a snapshot on each line, all with checksums."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.core.memory import Opened, Snapshot
from voicegm.store import codec, snapshots
from voicegm.store.disk import append_line, cause, write_atomically

VERSION = 1
MAX_BYTES = 4_000_000
"""A file that has grown past this is written afresh, with only the latest snapshot."""


class LaterFormat(UserError):
    """The file is from a later release, so it is never changed or deleted."""


@dataclass(frozen=True)
class _Heading:
    version: int
    opened: Opened


@dataclass
class JournalFile:
    path: Path
    box: GameBox
    opened: Opened
    snapshot: Snapshot
    """The latest that is known to be on disk."""
    size: int = 0
    """The file's size when it was last known to be sound and to end with `snapshot`. 0 if it is damaged."""

    @property
    def played(self) -> bool:
        """Whether anybody has made a move in it."""
        if any(entry.attempt for entry in self.snapshot.history):
            return True
        rules = self.box.rules(self.opened.deck)
        return rules.score(self.snapshot.state) != rules.score(rules.start(self.snapshot.setup)[0])

    def write(self, snapshot: Snapshot) -> None:
        """A file that is damaged, or that something else has changed, is written afresh."""
        line = codec.with_checksum(codec.encode(snapshot))
        sound = self.size > 0 and self.size == _size(self.path)
        if not sound or self.size > MAX_BYTES:
            heading = codec.with_checksum(codec.encode(_Heading(VERSION, self.opened)))
            write_atomically(self.path, b"%b\n%b\n" % (heading, line))
        elif snapshot != self.snapshot:
            append_line(self.path, line)
        self.snapshot, self.size = snapshot, _size(self.path)


def read(path: Path, games: Mapping[str, GameBox]) -> JournalFile:
    """The last snapshot that is whole. Raises UserError if there is none."""
    try:
        data = path.read_bytes()
        # A power cut can leave NUL bytes, which count as a damaged line.
        heading, *lines = re.sub(rb"\0+", b"\n?\n", data).rstrip().splitlines() or [b""]
        codec.check_version(path, heading, VERSION)
        opened = msgspec.json.decode(heading, type=_Heading).opened
    except UserError as error:
        raise LaterFormat(str(error)) from error
    except OSError as error:
        raise UserError(f"The saved game {path.name} cannot be read: {cause(error)}.") from error
    except codec.DAMAGE as error:
        raise _damaged(path) from error
    if (box := games.get(opened.game)) is None:
        raise UserError(f"The saved game {path.name} is of a game that I do not know.")
    for skipped, line in enumerate(reversed(lines)):
        if not codec.fails_checksum(line):
            with contextlib.suppress(snapshots.Damaged, *codec.DAMAGE):
                saved = snapshots.restored(box, opened, msgspec.json.decode(line, type=Snapshot))
                if not (saved[1].over or all(map(codec.passes_checksum, (heading, line)))):
                    snapshots.check(box, *saved)
                sound = not skipped and not codec.fails_checksum(heading)
                return JournalFile(path, box, *saved, len(data) if sound else 0)
    raise _damaged(path)


def names_ever(path: Path) -> set[str]:
    """Everyone with a seat or an option of their own in any of the file's snapshots, whole or damaged."""
    text = path.read_text(encoding="utf-8", errors="replace")
    seated = {
        name for seats in set(re.findall(r'"players":\["(.*?)"\]', text)) for name in seats.split('","')
    }
    return seated | set(re.findall(r'"\w+:([^"]+)"', text))


def _damaged(path: Path) -> UserError:
    return UserError(f"The saved game {path.name} is damaged, and cannot be read.")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
