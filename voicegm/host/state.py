"""Everything that the host knows, as frozen data."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from voicegm.core.deck import Deck
from voicegm.core.effects import Words
from voicegm.core.events import Onset, Utterance
from voicegm.core.game import Game, GameBox, Opening
from voicegm.core.memory import Memory, Opened, Ruling
from voicegm.core.moves import Setup
from voicegm.core.options import Options
from voicegm.core.script import Item
from voicegm.core.speech import Voice
from voicegm.core.verdict import Verdict
from voicegm.core.view import Caption, HeardView
from voicegm.core.wordings import Wordings
from voicegm.host.clock import Clock
from voicegm.interpret.phrasebook import Phrasebook

if TYPE_CHECKING:
    from voicegm.host.desk import Desk


@dataclass(frozen=True)
class Venue:
    """What is fixed for one run."""

    games: Mapping[str, GameBox]
    deck: Deck
    endless: Callable[[int], Deck]
    """Deals fresh cards from a seed."""
    settings: Mapping[str, Options] = field(default_factory=dict)
    """By game."""
    rate: float = 1.0
    shelf: bool = False
    """Wait for the wake phrase between games, and never exit."""
    timed: bool = True
    """False in typed play, where time stands still."""


@dataclass(frozen=True)
class Said:
    """Something understood, and what is known of who said it."""

    verdict: Verdict
    player: str | None = None
    certain: bool = False
    voice: Voice | None = None

    @property
    def speaker(self) -> str | None:
        return self.player if self.certain else None


@dataclass(frozen=True)
class Prompt:
    """A question from the host. While there is one, the game's script and clock are held."""

    kind: str
    words: Words
    then: Callable[[Desk, Said | None], None]
    """Gets the reply, or None when there was none."""
    choices: Wordings = field(default_factory=dict)
    again: Words | None = None
    """How to ask a second time. Without it the question is put once."""
    wait: float | None = 6.0
    """Seconds of silence that mean no reply; None waits for ever."""
    patient: bool = False
    """Other words are talk, and no failed reply."""
    rejudge: bool = False
    """The reply is a fresh attempt at the game's opening."""
    new_names: bool = False
    in_play: bool = False
    """It belongs to the round, and goes when the round does."""
    id: int = 0
    posed: bool = False
    deadline: float | None = None


@dataclass(frozen=True)
class Queued:
    """A script item, with its wording chosen."""

    item: Item | Words
    words: Words | None = None
    asked: bool = False
    """A player asked for it, so it runs on the clock."""


@dataclass(frozen=True)
class Playing:
    """The line or sound that is being heard now."""

    id: int
    queued: Queued
    scripted: bool = False
    prompt: int | None = None


@dataclass(frozen=True)
class Focus:
    """What the host was listening for under one expectation id."""

    id: int
    subject: tuple[object, ...]
    """When this changes, a new expectation is due."""
    rule: Callable[[str], Verdict]
    book: Phrasebook
    opening: Opening | None = None
    prompt: int | None = None


@dataclass(frozen=True)
class Turn:
    """A place on the floor, held from the moment that someone starts to speak."""

    onset: Onset
    focus: Focus
    over: str = ""
    """The host's latest line at the time, which an echo would repeat."""
    result: Utterance | None = None
    typed: bool = False


@dataclass(frozen=True)
class Match:
    box: GameBox
    opened: Opened
    game: Game[Any]
    setup: Setup
    state: Any
    clock: Clock | None = None
    history: tuple[Ruling, ...] = ()
    winners: tuple[str, ...] | None = None
    """None until the game is over."""
    quiet_rounds: int = 0
    spoken: bool = False
    """Someone has taken part in this round."""
    unsaved: bool = True
    forgo_saving: bool = False


@dataclass(frozen=True)
class HostState:
    venue: Venue
    seed: int
    memory: Memory
    match: Match | None = None
    shelved: Match | None = None
    """An unfinished game that can be taken up again."""
    game: str | None = None
    players: tuple[str, ...] = ()
    options: Mapping[str, Options] = field(default_factory=dict)
    """By game: what the table has chosen, on top of the settings."""
    series: Mapping[str, int] = field(default_factory=dict)
    endless: bool = False
    grown_up: str | None = None
    forgotten: tuple[str, ...] = ()
    """Players who asked to be forgotten. Nothing more is learnt about them in this run."""

    asleep: bool = False
    screen: bool = False
    trouble: str = ""
    saving: bool = False
    leaving: bool = False

    script: tuple[Queued, ...] = ()
    asides: tuple[Queued, ...] = ()
    """The host's own lines, which go before the script."""
    playing: Playing | None = None
    prompts: tuple[Prompt, ...] = ()
    """A stack: only the last is listened for."""
    focuses: tuple[Focus, ...] = ()
    floor: tuple[Turn, ...] = ()
    buzzes: tuple[tuple[str, float], ...] = ()

    captions: tuple[Caption, ...] = ()
    heard: HeardView | None = None
    passed_over: tuple[str, Said] | None = None
    """The last words, if they drew no ruling, with the key of their opening."""
    line_counts: Mapping[str, int] = field(default_factory=dict)
    serial: int = 0
