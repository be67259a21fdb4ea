"""A game of What? What! as data. It is saved, so add fields with defaults and never rename one."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicegm.core.moves import Setup
from voicegm.core.options import LITTLE, Value, personal
from voicegm.games.whatwhat.view import Face

RIGHT_FACES: tuple[Face, ...] = ("checkmark", "smiley", "lightbulb")
WRONG_FACES: tuple[Face, ...] = ("x", "dizzy", "skull")
FEWEST_TO_ROTATE = 3

Phase = Literal["seating", "showing", "choosing", "reading", "rolling", "open", "checking", "settled", "over"]
"""`seating`: the table picks a reader. `choosing`: the reader picks a question. `checking`: the host is
asking whether a winner had already answered."""
Lesson = Literal["right", "wrong", "nonsense"]


@dataclass(frozen=True)
class Answer:
    text: str
    reason: str
    player: str | None = None
    certain: bool = False


@dataclass(frozen=True)
class State:
    setup: Setup
    pile: tuple[int, ...]
    """Places in the deck, top first. The card in play stays here until it is won."""
    hands: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    asked: tuple[tuple[int, int], ...] = ()
    """Each card and question that has been used."""
    draws: int = 0
    """How often chance has been consulted."""
    phase: Phase = "seating"
    round: int = 0
    card: int | None = None
    question: int | None = None
    face: Face | None = None
    """Rolled with the question's choice, and secret until the phase is `open`."""
    misses: tuple[Answer, ...] = ()
    claim: Answer | None = None
    """The winning answer that is being checked."""
    head_start: bool = False
    reader: str | None = None
    disputed: int | None = None
    """The card that was last played again because two players claimed it."""
    used: tuple[str, ...] = ()
    """Wrong answers that have won."""
    lessons: tuple[Lesson, ...] = ()
    """What is left of the practice round, the current lesson first."""
    taker: str | None = None
    outcome: str = ""
    winners: tuple[str, ...] = ()
    given_back: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """Won cards that went back into a spent deck. Each still counts for its winner."""
    noted: tuple[str, ...] = ()
    """The lessons and offers that each player has had, in any game."""
    veterans: bool = False
    """The table has played before."""
    hinted: bool = False
    streak: int = 0
    """Cards that `last_winner` has taken in a row."""
    last_winner: str | None = None
    times: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """How long each player took over their last few answers."""
    early: tuple[str, ...] = ()
    """Who has this round's head start, and `lead` is its length in seconds."""
    lead: float = 0.0

    def option(self, name: str, player: str = "") -> Value:
        options = self.setup.options
        return options.get(personal(name, player), options[name])

    def chance(self) -> random.Random:
        return random.Random(f"{self.setup.seed} {self.draws}")

    def won(self, player: str) -> tuple[int, ...]:
        return (*self.given_back.get(player, ()), *self.hands.get(player, ()))

    def held(self, player: str) -> int:
        return len(self.won(player))

    def target(self, player: str) -> int:
        return int(self.option("cards_to_win", player))

    def needs(self, player: str) -> int:
        return self.target(player) - self.held(player)

    @property
    def finishers(self) -> tuple[str, ...]:
        """Who has met their target. Of several, as after a lowered target, the furthest past it wins."""
        past = {player: -self.needs(player) for player in self.setup.players}
        return tuple(player for player, cards in past.items() if cards == max(0, *past.values()))

    @property
    def asks(self) -> Literal["right", "wrong"]:
        return "wrong" if self.face in WRONG_FACES else "right"

    @property
    def rotating(self) -> bool:
        enough = len(self.setup.players) >= FEWEST_TO_ROTATE
        return self.option("reader") == "rotating" and enough and not self.lessons

    @property
    def sitting_out(self) -> str | None:
        return self.reader if self.rotating else None

    @property
    def racers(self) -> tuple[str, ...]:
        """Who plays this round."""
        players = tuple(player for player in self.setup.players if player != self.sitting_out)
        if self.option("turns") and not self.lessons:
            return (players[(self.round - 1) % len(players)],)
        return players

    def is_little(self, player: str) -> bool:
        return bool(player) and bool(self.option(LITTLE, player))

    @property
    def little_ones(self) -> tuple[str, ...]:
        """Those who play this round."""
        return tuple(filter(self.is_little, self.racers))

    def has_answered(self, player: str) -> bool:
        """A little one gets a second try."""
        return sum(miss.certain and miss.player == player for miss in self.misses) > self.is_little(player)
