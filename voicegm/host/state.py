"""Everything that the host knows: its phase, and one slice of frozen data for each folder below this file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from voicegm.core.effects import Effect, Prepare, Publish, Words
from voicegm.core.game import Decks, Game, GameBox, Opening
from voicegm.core.memory import Memory, Regular, Saved, Snapshot
from voicegm.core.moves import Setup
from voicegm.core.options import Options
from voicegm.core.script import Ask, Item, Line, Speaker
from voicegm.core.view import DeckView
from voicegm.core.wordings import Wordings
from voicegm.host.dialogue.forms import Form, form
from voicegm.host.dialogue.prompts import Dialogue, Prompt
from voicegm.host.dialogue.questions import AskGrownUp, Question
from voicegm.host.floor.turns import Floor, Listening
from voicegm.host.match.ledger import Ledger
from voicegm.host.match.match import Match
from voicegm.host.script.speech import LINES, Queued, Speech, line
from voicegm.host.table.table import Table, in_force
from voicegm.interpret.meaning import Embedder
from voicegm.language.rude import clean

_clean = lru_cache(maxsize=256)(clean)
"""Every view shows the same recent words again."""


@dataclass(frozen=True)
class Venue:
    """What is fixed for one run. It is no part of the state."""

    games: Mapping[str, GameBox]
    decks: Mapping[str, Decks] = field(default_factory=dict)
    """The decks of each game that is played with one."""
    settings: Mapping[str, Options] = field(default_factory=dict)
    """The options from the settings file, by game."""
    rate: float = 1.0
    shelf: bool = False
    """Wait for the wake phrase between games, and never exit."""
    timed: bool = True
    """False in typed play, where nobody runs out of time."""
    embedder: Embedder | None = None
    """Lets the interpreter understand more wordings."""
    live: bool = False
    """There are people at a microphone, who can reply to an offer. A recording cannot."""
    remember_voices: bool = True
    """False when the settings forbid storing voice prints."""

    def deck_choices(self, game: str | None) -> tuple[DeckView, ...]:
        """The decks of one game, or of all while none is chosen."""
        return tuple(
            deck for name, decks in self.decks.items() if game in (None, name) for deck in decks.choices()
        )


@dataclass(frozen=True)
class Asleep:
    """On the shelf, the host listens only for its wake phrase."""


@dataclass(frozen=True)
class Lobby:
    arrived: tuple[str, ...] = ()
    """Those who have just given their names, and so are certainly here."""


@dataclass(frozen=True)
class Playing:
    match: Match


@dataclass(frozen=True)
class Over:
    match: Match
    winners: tuple[str, ...]
    records: Mapping[str, Regular]
    """The players' records before this result, which undo restores."""


@dataclass(frozen=True)
class Leaving:
    """The host exits once it has saved and said goodbye."""


Phase = Asleep | Lobby | Playing | Over | Leaving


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
class Saves:
    unfinished: tuple[Saved, ...] = ()
    """The games that can be taken up again: at most one of each kind, and the latest first."""
    written: Snapshot | None = None
    """The last snapshot of this match that was sent to the disk, without its clock."""
    writing: bool = False
    forgone: bool = False
    """The table plays this game on though it cannot be saved."""
    withheld: tuple[Effect, ...] = ()
    """Chimes and events that wait until what they announce is on the disk."""


@dataclass
class Host:
    """Each step works on a copy, so a host that has been returned never changes."""

    venue: Venue = field(compare=False)
    now: float
    phase: Phase
    table: Table
    memory: Memory
    speech: Speech = field(default_factory=Speech)
    dialogue: Dialogue = field(default_factory=Dialogue)
    listening: Listening = field(default_factory=Listening)
    floor: Floor = field(default_factory=Floor)
    ledger: Ledger = field(default_factory=Ledger)
    pause: Pause = field(default_factory=Pause)
    saves: Saves = field(default_factory=Saves)
    serial: int = 0
    effects: list[Effect] = field(default_factory=list, compare=False)

    @property
    def match(self) -> Match | None:
        return self.phase.match if isinstance(self.phase, Playing | Over) else None

    @property
    def current(self) -> Match:
        """The match, for code that runs only when there is one."""
        assert self.match is not None
        return self.match

    @current.setter
    def current(self, match: Match) -> None:
        assert isinstance(self.phase, Playing | Over)
        self.phase = replace(self.phase, match=match)

    @property
    def in_play(self) -> bool:
        return isinstance(self.phase, Playing)

    @property
    def rules(self) -> Game[Any]:
        return self.current.rules

    @property
    def opening(self) -> Opening | None:
        return self.current.opening if self.in_play else None

    @property
    def box(self) -> GameBox | None:
        return self.venue.games[self.table.game] if self.table.game else None

    @property
    def setup(self) -> Setup:
        """The setup as the game should have it now."""
        table = self.table
        return replace(
            self.match.setup if self.match else Setup((), {}, table.seed),
            players=table.players,
            options=self.options(self.box, table.players) if self.box else {},
            screen=table.sees_pictures,
        )

    @property
    def prompt(self) -> Prompt | None:
        return self.dialogue.top

    @property
    def question(self) -> Question | None:
        return self.prompt.question if self.prompt else None

    @property
    def form(self) -> Form:
        table = self.table
        names = table.people if isinstance(self.question, AskGrownUp) else table.players
        return form(self.question, names, self.venue.games)

    @property
    def round_field(self) -> dict[str, int]:
        """What every event says of the round."""
        return {"round": self.match.round} if self.match else {}

    def options(self, box: GameBox, players: Iterable[str]) -> Options:
        return in_force(
            box, tuple(players), self.venue.settings.get(box.name, {}), self.table.chosen(box.name)
        )

    def deck(self, game: str) -> str | None:
        """The name of the deck that has been chosen, unless that was a quiz and has been deleted since."""
        names = [deck.name for deck in self.venue.deck_choices(game)]
        return next((name for name in (self.table.deck, self.table.first_deck) if name in names), None)

    def deal(self, game: str, setup: Setup) -> Any:
        decks = self.venue.decks.get(game)
        return decks.deal(self.deck(game), setup) if decks else None

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def emit(self, *effects: Effect) -> None:
        self.effects.extend(effects)

    def publish(self, kind: str, /, **details: object) -> None:
        self.emit(Publish(kind, {**self.round_field, **details}))

    def first_time(self, remark: str) -> bool:
        """True the first time in a sitting that the host is about to make this remark."""
        first = remark not in self.table.told
        self.table = replace(self.table, told=(*self.table.told, remark)) if first else self.table
        return first

    def say(self, key: str, /, *, asked: bool = False, **slots: object) -> None:
        self.aside([line(key, **slots)], LINES, asked=asked)

    def aside(self, items: Iterable[Item], lines: Wordings, *, asked: bool = False) -> None:
        queued = self.queued(items, lines, asked=asked)
        self.speech = replace(self.speech, asides=(*self.speech.asides, *queued))

    def ask(self, question: Question, key: str, lines: Wordings = LINES, /, **slots: object) -> None:
        asking = line(key, **slots)
        self.dialogue = self.dialogue.asking(
            Prompt(self.next_id(), question, asking, self.words(asking, lines))
        )

    def queued(self, items: Iterable[Item], lines: Wordings, *, asked: bool) -> tuple[Queued, ...]:
        """The items with their wordings chosen, and sent to be rendered."""
        spoken = ((item, item.line if isinstance(item, Ask) else item) for item in items)
        queued = tuple(
            Queued(item, self.words(said, lines) if isinstance(said, Line) else None, asked)
            for item, said in spoken
        )
        if words := tuple(each.words for each in queued if each.words):
            self.emit(Prepare(words))
        return queued

    def words(self, said: Line, lines: Wordings = LINES) -> Words:
        """The next wording of one of the host's lines, or of the game's."""
        wordings, number = lines[said.key], 0
        if len(wordings) > 1:
            key = said.key if lines is LINES else f"{self.table.game} {said.key}"
            self.speech, number = self.speech.counted(key, self.table.seed)
        return self.voiced(wordings[number % len(wordings)].format_map(said.slots), lines, said.speaker)

    def voiced(self, text: str, lines: Wordings, speaker: Speaker = "host") -> Words:
        # A game with a deck quotes what the deck's owner wrote, and its referee bleeps what was overheard.
        written = lines is not LINES and self.table.game in self.venue.decks
        text = self.polite(text[:1].upper() + text[1:], written=written)
        return Words(text, speaker, round(self.venue.rate * self.memory.rate, 2))

    def polite(self, text: str, *, written: bool = False) -> str:
        """The text, fit to be spoken or shown. A player's name is never bleeped."""
        return _clean(text, keep=(*self.table.players, *self.memory.last_players), written=written)
