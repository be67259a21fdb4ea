"""A game's events: what the host tells it, with doubt and identity already settled."""

from dataclasses import dataclass

from voicegm.core.options import Options, Value
from voicegm.core.verdict import Verdict


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    options: Options
    """Every option of the game has a value here."""
    seed: int
    teach: bool = False
    """The table took up the game's `offer` line."""
    quick: bool = False
    """Ask nothing before play: start at once, with the first name."""
    screen: bool = False
    """The table can see pictures."""
    seen: tuple[str, ...] = ()
    """What earlier games marked as `Seen`, the latest last. Only `start` is given it."""


@dataclass(frozen=True)
class Attempt:
    """A verdict for the game to act on. The host plays its sound."""

    verdict: Verdict
    player: str | None = None
    certain: bool = False
    """False when `player` is a guess from the voice, which must never lock anyone out."""
    overruled: bool = False
    """The table reversed the referee. The state is the rewound one from before that verdict."""
    seconds: float | None = None
    """How long the clock had run when the player began."""


@dataclass(frozen=True)
class Continued:
    """Words that fit nothing and came straight after an accepted attempt. They may be the rest of it.

    If the game changes nothing, they are ruled on as usual.
    """

    text: str
    player: str | None = None
    """It is set only when it is certain who spoke."""
    typed: bool = False


@dataclass(frozen=True)
class TooSoon:
    """An answer started while the opening was not yet `open`."""


@dataclass(frozen=True)
class Disputed:
    """Several players claim one winning answer. The state is from before that answer."""

    verdict: Verdict
    claimants: tuple[str, ...]


@dataclass(frozen=True)
class Command:
    """Something that the table asks for.

    A game is sent its own commands, and `repeat`, `score`, `rules`, `explain`, `why`, `skip` and `pass`.
    """

    name: str
    player: str | None = None
    """The player whom it is about, who need not be the speaker."""
    value: Value | None = None
    speaker: str | None = None
    """Who asked. It is set only when that is certain."""


@dataclass(frozen=True)
class Answered:
    kind: str
    reply: str | None
    """"yes", "no", a player or a choice's name; None when the table did not reply."""
    player: str | None = None
    """It is set only when it is certain who replied."""


@dataclass(frozen=True)
class Reached:
    mark: str


@dataclass(frozen=True)
class TimeLow:
    pass


@dataclass(frozen=True)
class TimeUp:
    pass


@dataclass(frozen=True)
class Resumed:
    """The state was restored, by undo or from disk, and its script is gone: get play going from any phase.

    The host has restored the clock to what it showed in that state.
    """


@dataclass(frozen=True)
class Changed:
    """Players, options or the screen changed in mid-game. The seed is the same."""

    setup: Setup


Move = (
    Attempt
    | Continued
    | TooSoon
    | Disputed
    | Command
    | Answered
    | Reached
    | TimeLow
    | TimeUp
    | Resumed
    | Changed
)
