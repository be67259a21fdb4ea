"""What a screen may show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicegm.core.options import Options, Value
from voicegm.core.script import Speaker
from voicegm.core.verdict import VerdictKind

Stage = Literal["asleep", "lobby", "playing", "paused", "over"]


@dataclass(frozen=True)
class Caption:
    id: int
    text: str
    speaker: Speaker = "host"


@dataclass(frozen=True)
class HeardView:
    id: int
    text: str
    verdict: VerdictKind
    player: str | None


@dataclass(frozen=True)
class RulingView:
    """A ruling that the correction buttons can name."""

    id: int
    text: str
    """Empty when the question or part closed without an answer."""
    verdict: VerdictKind
    player: str | None
    corrections: tuple[str, ...]
    """Those of `counts`, `not_counts` and `claim` that would change it."""
    replays: bool
    """The host is certain who won, so a claim has the card played again and does not move it."""


@dataclass(frozen=True)
class PromptView:
    kind: str
    text: str
    replies: tuple[str, ...]
    """Each can be sent back as `Typed` text."""


@dataclass(frozen=True)
class ClockView:
    seconds_left: float
    seconds: float
    running: bool


@dataclass(frozen=True)
class OptionView:
    name: str
    label: str
    value: Value
    choices: tuple[Value, ...]
    personal: bool
    """It can be set for one player."""
    about: str = ""
    default: Value | None = None


@dataclass(frozen=True)
class DeckView:
    name: str
    title: str
    own: bool = False
    """It is one of the user's own quizzes."""


@dataclass(frozen=True)
class SavedView:
    game: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class GameChoice:
    name: str
    title: str
    fewest: int
    most: int
    options: tuple[OptionView, ...]
    """With the values that a game started now would have, remembered ones included."""
    personal: Options = field(default_factory=dict)
    """The own values of every player who is remembered, as `name:player`."""
    decks: tuple[DeckView, ...] = ()
    deck: str = ""
    """The name of the deck that a game started now would have."""


@dataclass(frozen=True)
class TableView:
    stage: Stage
    games: tuple[GameChoice, ...] = ()
    players: tuple[str, ...] = ()
    game: str | None = None
    board: object = None
    """The game's own view."""
    options: Options = field(default_factory=dict)
    captions: tuple[Caption, ...] = ()
    """The host's last few lines, the newest last."""
    heard: HeardView | None = None
    prompt: PromptView | None = None
    clock: ClockView | None = None
    standing: Mapping[str, int] = field(default_factory=dict)
    """The score of any game, as labels and numbers."""
    winners: tuple[str, ...] = ()
    series: Mapping[str, int] = field(default_factory=dict)
    trouble: str = ""
    undo: int | None = None
    """The id of the ledger's last entry."""
    listening: int = 0
    """The id of the expectation in force."""
    last_players: tuple[str, ...] = ()
    rulings: tuple[RulingView, ...] = ()
    """Those that can still be corrected, oldest first."""
    saved: tuple[SavedView, ...] = ()
    """The unfinished games that can be taken up again, the latest first."""
    animals: Mapping[str, int] = field(default_factory=dict)
    """The number of each player's animal."""
