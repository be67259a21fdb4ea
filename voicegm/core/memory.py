"""What outlives a run. These are stored formats: add fields with defaults, and never rename or remove one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from voicegm.core.moves import Attempt, Setup
from voicegm.core.options import Options, owner_of
from voicegm.core.speech import Voice


@dataclass(frozen=True)
class Opened:
    """What never changes during a game. It heads the journal."""

    game: str
    seed: int
    deck: Any
    """What the game is played with, or None. It comes back from disk as plain JSON data."""


EntryKind = Literal["play", "held", "joined", "lapse", "reply", "seats", "rules"]
"""`play`: an attempt, a correction or another move. `held`: an attempt that the game has not been told of.
`joined`: words that the game added to the attempt before. `lapse`: time ran out, or the table passed.
`reply`: one to the game's question, if it changed the score."""


@dataclass(frozen=True)
class WordRuling:
    topic: str
    word: str
    allowed: bool | None
    """None when the table has not ruled on the word."""


@dataclass(frozen=True)
class LedgerEntry:
    """A line of the ledger, and the point to which undoing it returns."""

    state: Any
    """The game's state before it, or None outside play. It comes back from disk as plain JSON data."""
    seconds_left: float | None
    attempt: Attempt | None = None
    warning: float = 0.0
    id: int = 0
    kind: EntryKind = "play"
    setup: Setup | None = None
    """The seats and rules before it."""
    corrects: int = 0
    """The id of the ruling that `attempt` replaces."""
    claimants: tuple[str, ...] = ()
    """The players who dispute `attempt`."""
    taught: WordRuling | None = None
    """If the table ruled on a word here, this is how that word stood before."""


@dataclass(frozen=True)
class Snapshot:
    setup: Setup
    state: Any
    """The game's state. It comes back from disk as plain JSON data."""
    seconds_left: float | None = None
    warning: float = 0.0
    history: tuple[LedgerEntry, ...] = ()
    series: Mapping[str, int] = field(default_factory=dict)
    over: bool = False
    grown_up: str | None = None
    """The only person who may overrule the host."""


Saved = tuple[Opened, Snapshot]


@dataclass(frozen=True)
class Regular:
    games: int = 0
    wins: int = 0
    voices: tuple[Voice, ...] = ()
    animal: int | None = None
    streak: int = 0
    """How many of their latest games they have won in a row."""
    highlight: str = ""
    """Their latest answer that a game thought worth recalling."""


@dataclass(frozen=True)
class Memory:
    regulars: Mapping[str, Regular] = field(default_factory=dict)
    last_players: tuple[str, ...] = ()
    rulings: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)
    """By category, then by word: whether the table let it in."""
    options: Mapping[str, Options] = field(default_factory=dict)
    """By game: what the table last chose by voice."""
    rate: float = 1.0
    volume: float = 1.0
    seen: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By game: the cards, lessons and offers that the table has met, the latest last."""
    keep_voices: bool = True
    """False once the table has asked that no voice prints be stored."""
    told_of_voices: bool = False
    """The host has said that it stores voice prints."""
    wordings: Mapping[str, int] = field(default_factory=dict)
    """By line: the number of the wording that comes next."""

    @property
    def names(self) -> set[str]:
        """Every spelling of every player who is mentioned."""
        keys = (key for each in (*self.options.values(), *self.seen.values()) for key in each)
        return {*self.regulars, *self.last_players, *map(owner_of, keys)} - {""}

    def without(self, names: Collection[str]) -> "Memory":
        def kept(key: str) -> bool:
            return owner_of(key) not in names

        return replace(
            self,
            regulars={name: each for name, each in self.regulars.items() if name not in names},
            last_players=tuple(name for name in self.last_players if name not in names),
            options={game: {k: v for k, v in each.items() if kept(k)} for game, each in self.options.items()},
            seen={game: tuple(filter(kept, each)) for game, each in self.seen.items()},
        )
