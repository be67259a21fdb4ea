"""What a game must provide. The host and the runtime know games only through this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from voicegm.core.moves import Move, Setup
from voicegm.core.options import Option
from voicegm.core.script import Cue, Item
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict, VerdictKind
from voicegm.core.view import DeckView
from voicegm.core.wordings import Wordings

S = TypeVar("S")


class Referee(Protocol):
    """Judges one question or part. It is pure, picklable and quick, and equals another for the same one."""

    @property
    def secret(self) -> bool:
        """Whether the host would give the answer away by saying a winning one aloud."""

    def expectation(self) -> Expectation:
        """The host fills in `commands`, `names` and `rule`."""

    def rule(self, text: str) -> Verdict:
        """Judge words that were certainly said. The host has dealt with commands and players' names."""

    def as_case(self) -> Mapping[str, object]:
        """The fields from which `GameBox.case` makes this referee again."""


@dataclass(frozen=True)
class Opening:
    """The question or part that the game wants answered now."""

    key: str
    """Speech that began under another key is stale, and is dropped."""
    referee: Referee
    open: bool = True
    """While False, an answer is `TooSoon`."""
    player: str | None = None
    """Whose turn it is. None is a race, in which the host finds out who gave a winning answer."""


class Game(Protocol[S]):
    """Rules as a reducer. `S` is a frozen dataclass that msgspec can turn into JSON and back.

    It keeps its options in a field named `options`, where the host adds any that a saved game lacks.
    """

    def start(self, setup: Setup) -> tuple[S, tuple[Item, ...]]: ...

    def step(self, state: S, move: Move) -> tuple[S, tuple[Item, ...]]:
        """A move that makes no sense in this state changes nothing."""

    def opening(self, state: S) -> Opening | None: ...

    def barred(self, state: S, player: str) -> str:
        """Why an attempt that is certainly this player's cannot count now; empty when it can."""

    def rewind(self, earlier: S, later: S) -> S:
        """`earlier`, keeping what cannot be taken back: questions and letters that were heard."""

    def check(self, state: S) -> None:
        """Raises ValueError for a state that play could not have reached."""

    def round(self, state: S) -> int:
        """The number moves on only at a `Mark`, so that a script's events carry their own round."""

    def score(self, state: S) -> Mapping[str, object]:
        """The fields of the `score` event."""

    def view(self, state: S) -> object:
        """A dataclass of what everyone may see now. It never holds an answer before the verdict."""


class Decks(Protocol):
    """What one game can be played with. The host knows a deck only by its name."""

    def choices(self) -> tuple[DeckView, ...]:
        """The default comes first. This is called for every view, so it must not touch the disk."""

    def deal(self, name: str | None, setup: Setup) -> Any:
        """The deck for a new game. `name` is None while the table has not chosen. Raises UserError."""


@dataclass(frozen=True, eq=False)
class GameBox:
    """A game as it is registered."""

    name: str
    title: str
    spoken: tuple[str, ...]
    """What players call it when they choose."""
    seats: range
    options: tuple[Option, ...]
    lines: Wordings
    """Includes `offer`: a yes-or-no question that offers newcomers a lesson or a story."""
    cues: Mapping[VerdictKind, Cue]
    """The sound of each kind of attempt."""
    state_type: type
    rules: Callable[[Any], Game[Any]]
    """Makes the rules for one deck. A game without a `deck_type` ignores what it is given."""
    case: Callable[[Mapping[str, object]], Referee]
    """The referee for one case of `voicegm judge`. Raises UserError when it is malformed."""
    commands: Wordings = field(default_factory=dict)
    """Commands of its own, by name."""
    about: str = ""
    """What it is, in a sentence fit to be spoken."""
    pictures: bool = False
    """It matters whether the table can see a screen."""
    deck_type: type | None = None
    """What `rules` is given, for a game that is played with a deck. msgspec can turn it into JSON."""
