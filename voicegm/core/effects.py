"""What the host asks of the world, to be done in order."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicegm.core.memory import Memory, Opened, Snapshot
from voicegm.core.script import Cue, Speaker
from voicegm.core.speech import Expectation


@dataclass(frozen=True)
class Words:
    text: str
    speaker: Speaker = "host"
    rate: float = 1.0


@dataclass(frozen=True)
class Speak:
    """The host waits for `Finished` before its next `Speak` or `Play`, unless it hushes first."""

    id: int
    words: Words


@dataclass(frozen=True)
class Play:
    id: int
    cue: Cue


@dataclass(frozen=True)
class Signal:
    """A sound that starts at once, over anything else, and reports nothing."""

    cue: Cue


@dataclass(frozen=True)
class Hush:
    """Cut the `Speak` or `Play` in progress. It need not report."""


@dataclass(frozen=True)
class Volume:
    """How loud speech and sounds are from now on: 1 is normal, and the range is 0.25 to 2."""

    level: float


@dataclass(frozen=True)
class Prepare:
    """Render lines ahead of need: `soon` ones next, the others when there is nothing else to do."""

    lines: tuple[Words, ...]
    soon: bool = True


@dataclass(frozen=True)
class Listen:
    id: int
    expectation: Expectation


@dataclass(frozen=True)
class Publish:
    type: str
    fields: Mapping[str, object]


@dataclass(frozen=True)
class Save:
    """Sync a snapshot to the journal of the game that `opened` describes, and report `Stored`."""

    opened: Opened
    snapshot: Snapshot


@dataclass(frozen=True)
class Remember:
    memory: Memory


@dataclass(frozen=True)
class Forget:
    """Erase a player from everything that is stored, and report `Forgot`."""

    player: str | None
    """None stands for the kept clips that name nobody."""


@dataclass(frozen=True)
class Attribute:
    """The utterance with this id was this player's. A correction may send it again."""

    utterance: int
    player: str


@dataclass(frozen=True)
class Exit:
    pass


Effect = (
    Speak
    | Play
    | Signal
    | Hush
    | Prepare
    | Volume
    | Listen
    | Publish
    | Save
    | Remember
    | Forget
    | Attribute
    | Exit
)
