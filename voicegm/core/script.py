"""A game's effects: the script that the host performs, one item after another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicegm.core.options import Value

Cue = Literal[
    "roll", "win", "miss", "good", "buzz", "ask", "chime", "tick", "token", "fanfare",
    "growl_far", "growl_near", "growl_close", "howl", "dawn", "wake", "sleep",
]  # fmt: skip
Speaker = Literal["host", "character"]
"""`character` is a second, pedantic voice for someone in a game's story."""


@dataclass(frozen=True)
class Line:
    """Say one of the wordings under `key` in the game's lines. The host takes them in turn."""

    key: str
    slots: Mapping[str, str] = field(default_factory=dict)
    speaker: Speaker = "host"


@dataclass(frozen=True)
class Sound:
    cue: Cue


@dataclass(frozen=True)
class Ask:
    """Put a question, hold the clock and the script, and send the game `Answered`."""

    kind: str
    line: Line
    expects: Literal["yes_no", "player", "choice"] = "yes_no"
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For `choice`: each reply's name and its wordings."""
    patience: float = 0.0
    """Seconds to wait quietly through other talk, when the table needs time. Then the reply is None."""
    once: bool = False
    """It is only an offer, so it is not put a second time, and play goes on without a reply."""


@dataclass(frozen=True)
class Mark:
    """Send the game `Reached` once everything before this has been performed."""

    name: str


@dataclass(frozen=True)
class Report:
    """Write an event for `--events`. The host adds `time`, `round` and `seconds_left`."""

    type: str
    fields: Mapping[str, object]


@dataclass(frozen=True)
class StartClock:
    """Send `TimeLow` when `warning` seconds remain, then `TimeUp`. The host holds the clock by the rules."""

    seconds: float
    warning: float = 0.0
    lead: bool = False
    """The time before the warning passes even in typed play, which has no other timer."""


@dataclass(frozen=True)
class StopClock:
    pass


@dataclass(frozen=True)
class SetOption:
    """The table has agreed to this. The host sets it as if they had asked, and sends `Changed`."""

    name: str
    value: Value


@dataclass(frozen=True)
class Seen:
    """The table has met this, so it is in `Setup.seen` next time. A `personal` name goes with its player."""

    name: str


@dataclass(frozen=True)
class Highlight:
    """A player's answer that is worth recalling when the host greets them on another day."""

    player: str
    answer: str


@dataclass(frozen=True)
class Interrupt:
    """The host stops talking at once, and drops what is left of earlier scripts, marks included."""


@dataclass(frozen=True)
class RoundOver:
    """The host reports the score."""


@dataclass(frozen=True)
class GameOver:
    winners: tuple[str, ...]


Item = (
    Line
    | Sound
    | Ask
    | Mark
    | Report
    | StartClock
    | StopClock
    | SetOption
    | Seen
    | Highlight
    | Interrupt
    | RoundOver
    | GameOver
)
