"""Everything that the host knows, as slices of frozen data. Only a slice's owner replaces it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from voicegm.core.deck import Deck
from voicegm.core.effects import Effect, Publish, Words
from voicegm.core.events import Onset, Typed, Utterance
from voicegm.core.game import Decks, Game, GameBox, Opening
from voicegm.core.memory import Entry, Memory, Opened, Snapshot
from voicegm.core.moves import Setup
from voicegm.core.options import Options
from voicegm.core.script import Item
from voicegm.core.view import Caption, HeardView
from voicegm.host.dialogue.questions import Question
from voicegm.host.floor.said import Said
from voicegm.host.match.clock import Clock
from voicegm.interpret.meaning import Paraphraser


@dataclass(frozen=True)
class Venue:
    """What is fixed for one run. It is no part of the state."""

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
    """False in typed play, where nobody runs out of time."""
    paraphraser: Paraphraser | None = None
    """Lets the interpreter understand more wordings."""
    live: bool = False
    """There are people at a microphone, who can reply to an offer. A recording cannot."""
    decks: Mapping[str, Decks] = field(default_factory=dict)
    """By game, for those that are played with one."""
    remember_voices: bool = True
    """False when the settings forbid storing voice prints."""


@dataclass(frozen=True)
class Table:
    seed: int
    """Of the next game."""
    game: str | None = None
    players: tuple[str, ...] = ()
    options: Mapping[str, Options] = field(default_factory=dict)
    """By game: what the table has chosen, on top of the settings."""
    series: Mapping[str, int] = field(default_factory=dict)
    endless: bool = False
    grown_up: str | None = None
    forgotten: tuple[str, ...] = ()
    """Players who asked to be forgotten. Nothing more is learnt about them in this run."""
    seen: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """As in `Memory`, but a run with a chosen seed starts with none, so that it plays the same every time."""
    phones: tuple[str, ...] = ()
    """Players whose phone is connected."""
    phones_missed: tuple[str, ...] = ()
    """Players whose phone the table has been told is lost."""
    screen: bool = False
    only_microphones: bool = False
    """The pages that show the game are all microphones, which may lie out of sight."""
    can_see: bool | None = None
    """Whether everyone can see those. None until the host has asked."""
    asleep: bool = False
    leaving: bool = False


@dataclass(frozen=True)
class Match:
    opened: Opened
    setup: Setup
    state: Any
    clock: Clock | None = None
    winners: tuple[str, ...] | None = None
    """None until the game is over."""
    quiet_rounds: int = 0
    spoken: bool = False
    """Someone has taken part in this round."""
    between_rounds: bool = False
    score_due: bool = False
    """The score has changed out of turn, and is reported once it is saved."""
    unsaved: bool = True


@dataclass(frozen=True)
class Saves:
    shelved: tuple[Opened, Snapshot] | None = None
    """An unfinished game that can be taken up again."""
    writing: bool = False
    forgone: bool = False
    """The table plays this game on though it cannot be saved."""


@dataclass(frozen=True)
class Pause:
    """Play waits while any of these holds. Each ends on its own."""

    wanted: bool = False
    """The table asked for it, or fell silent."""
    deaf: str = ""
    """Why nobody can be heard."""
    unsaved: str = ""
    """Why the game cannot be saved."""

    def __bool__(self) -> bool:
        return bool(self.wanted or self.deaf or self.unsaved)


@dataclass(frozen=True)
class Ledger:
    entries: tuple[Entry, ...] = ()
    issued: int = 0
    """The last id given out. Undo does not free one."""
    heard: HeardView | None = None
    """The last words made out, table talk included."""
    unclear: Said | None = None
    """An attempt since the last entry that was too unclear to rule on."""


@dataclass(frozen=True)
class Prompt:
    """A question as it is being put."""

    id: int
    question: Question
    words: Words
    second: bool = False
    """This is the second asking."""
    posed: bool = False
    deadline: float | None = None
    hurried: bool = False
    """Someone cut in and thinks that they have replied, so the wait is short."""


@dataclass(frozen=True)
class Dialogue:
    prompts: tuple[Prompt, ...] = ()
    """A stack: only the last is listened for. While there is one, the script and the clock are held."""
    closed: tuple[Prompt, Said | None] | None = None
    """A prompt and its reply, on their way to the handler."""
    typed_ahead: Typed | None = None
    """A script's line that met an offer. It was meant for the next question, and waits for it."""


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
class Speech:
    script: tuple[Queued, ...] = ()
    asides: tuple[Queued, ...] = ()
    """The host's own lines, which go before the script."""
    playing: Playing | None = None
    captions: tuple[Caption, ...] = ()
    line_counts: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Focus:
    """What the host was listening for under one expectation id. When the rest changes, a new id is due."""

    id: int = field(compare=False)
    game: str | None
    players: tuple[str, ...]
    rulings: Mapping[str, Mapping[str, bool]]
    asleep: bool
    opening: Opening | None = None
    prompt: int | None = None
    question: Question | None = None


@dataclass(frozen=True)
class Listening:
    focuses: tuple[Focus, ...] = ()
    accepted_until: float | None = None
    """When the last words ended, if they were accepted."""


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
class Floor:
    turns: tuple[Turn, ...] = ()
    buzzes: tuple[tuple[str, float], ...] = ()
    shouts: Literal["unneeded", "due", "offered"] = "unneeded"
    """The round of shouts that teaches the host everyone's voice."""


OWNERS = {
    "lobby": ("table", "memory"),
    "match": ("match", "dealt", "saves", "pause"),
    "rulings": ("ledger",),
    "dialogue": ("dialogue",),
    "script": ("speech",),
    "listening": ("listening",),
    "floor": ("floor",),
}
"""The one folder that may replace each slice. A test holds the code to it."""


@dataclass(kw_only=True)
class HostState:
    """Plain data, which can be compared and written as JSON."""

    table: Table
    memory: Memory
    match: Match | None = None
    saves: Saves = field(default_factory=Saves)
    pause: Pause = field(default_factory=Pause)
    ledger: Ledger = field(default_factory=Ledger)
    dialogue: Dialogue = field(default_factory=Dialogue)
    speech: Speech = field(default_factory=Speech)
    listening: Listening = field(default_factory=Listening)
    floor: Floor = field(default_factory=Floor)
    serial: int = 0


@dataclass(kw_only=True)
class Host(HostState):
    """The state in its setting. Each step works on a copy, so one that has been returned never changes."""

    venue: Venue
    now: float
    effects: list[Effect] = field(default_factory=list)
    dealt: Game[Any] | None = None
    """The rules of the match, made from its deck."""

    @property
    def state(self) -> HostState:
        return HostState(**{each.name: getattr(self, each.name) for each in fields(HostState)})

    @property
    def box(self) -> GameBox | None:
        return self.venue.games[self.table.game] if self.table.game else None

    @property
    def current(self) -> Match:
        assert self.match is not None, "only called during a game"
        return self.match

    @property
    def rules(self) -> Game[Any]:
        assert self.dealt is not None, "only called during a game"
        return self.dealt

    @property
    def in_play(self) -> bool:
        return self.match is not None and self.match.winners is None

    @property
    def opening(self) -> Opening | None:
        return self.rules.opening(self.current.state) if self.in_play else None

    @property
    def score(self) -> Mapping[str, object]:
        return self.rules.score(self.match.state) if self.match else {}

    @property
    def round_field(self) -> dict[str, int]:
        """What every event says of the round."""
        return {"round": self.rules.round(self.match.state)} if self.match else {}

    @property
    def prompt(self) -> Prompt | None:
        return self.dialogue.prompts[-1] if self.dialogue.prompts else None

    @property
    def question(self) -> Question | None:
        return self.prompt.question if self.prompt else None

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def emit(self, *effects: Effect) -> None:
        self.effects.extend(effects)

    def publish(self, kind: str, /, **details: object) -> None:
        self.emit(Publish(kind, {**self.round_field, **details}))
