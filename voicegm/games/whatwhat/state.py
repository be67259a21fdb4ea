"""A game of What? What! as data. It is saved, so add fields with defaults and never rename one."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicegm.core.moves import Setup
from voicegm.core.options import BLIND, LITTLE, Value, personal
from voicegm.games.whatwhat.deck import Card
from voicegm.games.whatwhat.view import WRONG_FACES, Face

FEWEST_TO_ROTATE = 3

Phase = Literal[
    "seating", "showing", "choosing", "reading", "rolling", "open", "checking", "ruling", "settled", "over"
]
"""In `seating` the table settles how to play, and in `choosing` the reader picks a question. In `checking`
the host asks whether a winner had already answered, and in `ruling` whether a near answer counts."""
Place = tuple[int, int]
"""A card's place in the deck, and a question's place on that card."""
Lesson = Literal["right", "wrong", "nonsense"]


@dataclass(frozen=True)
class Answer:
    text: str
    reason: str
    player: str | None = None
    certain: bool = False
    doubt: str = ""
    """For a near answer, the question that is put to the table if nobody does better."""


@dataclass(frozen=True)
class State:
    setup: Setup
    pile: tuple[int, ...]
    """Places in the deck, top first. The card in play stays here until it is won."""
    hands: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    asked: tuple[Place, ...] = ()
    """Each card and question that has been used."""
    draws: int = 0
    """How many random choices have been made, which seeds the next one."""
    phase: Phase = "seating"
    round: int = 0
    card: int | None = None
    question: int | None = None
    face: Face | None = None
    """It is secret until the phase is `open`. A question that has no wrong answer gets no roll."""
    misses: tuple[Answer, ...] = ()
    claim: Answer | None = None
    """The answer that the host is asking about."""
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
    """The reasons for how the last round ended."""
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
    quiz: bool = False
    asked_before: tuple[Place, ...] = ()
    """The questions that this table has had in earlier games."""
    revealed: bool = False
    """The answer to the question on the table is out, as it is after a correction."""
    shown: int | None = None
    """The card that the table last saw or heard described."""
    given_up: tuple[str | None, ...] = ()
    """Who has left this race. None stands for a voice that the host did not know."""
    highlights: Mapping[str, str] = field(default_factory=dict)
    """Each player's latest inventive wrong answer."""

    def option(self, name: str, player: str = "") -> Value:
        options = self.setup.options
        return options.get(personal(name, player), options[name])

    def chance(self, purpose: str = "") -> random.Random:
        return random.Random(f"{self.setup.seed} {self.draws}{purpose}")

    @property
    def in_order(self) -> bool:
        return self.quiz and bool(self.option("in_order"))

    @property
    def asks_all(self) -> bool:
        return self.quiz and bool(self.option("ask_all"))

    @property
    def is_asking(self) -> bool:
        """A question is on the table."""
        return self.phase in ("reading", "rolling", "open", "checking")

    @property
    def is_settled(self) -> bool:
        return self.phase in ("settled", "over")

    @property
    def is_called(self) -> bool:
        """The question has been read to its end, and the die has been called."""
        return self.phase in ("open", "checking", "ruling")

    @property
    def known(self) -> tuple[Place, ...]:
        """The questions that cannot be asked again. The one on the table can, until its answer is out."""
        secret = (self.card, self.question) if self.is_asking and not self.revealed else None
        return tuple(place for place in self.asked if place != secret)

    @property
    def wants_descriptions(self) -> bool:
        return bool(self.option("describe")) or any(self.option(BLIND, each) for each in self.setup.players)

    def is_on_paper(self, card: Card) -> bool:
        return bool(self.option("paper")) and card.has_scene and not card.invented

    def is_described(self, card: Card) -> bool:
        visible = self.is_on_paper(card) or (card.picture and self.setup.screen)
        return bool(card.description) and (self.wants_descriptions or not visible)

    def description_of(self, card: Card) -> str:
        """There are no clues to work out in the practice round, or while a little one plays."""
        plain = not card.clued or self.lessons or any(map(self.is_little, self.setup.players))
        return card.description if plain else card.clued

    def won(self, player: str) -> tuple[int, ...]:
        return (*self.given_back.get(player, ()), *self.hands.get(player, ()))

    def held(self, player: str) -> int:
        return len(self.won(player))

    def target(self, player: str) -> int:
        return 0 if self.asks_all else int(self.option("cards_to_win", player))

    def needs(self, player: str) -> int:
        return self.target(player) - self.held(player)

    @property
    def finishers(self) -> tuple[str, ...]:
        """Who has met their target. Of several, as after a lowered target, the furthest past it wins."""
        if self.asks_all:
            return ()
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
        """The little ones who play this round."""
        return tuple(filter(self.is_little, self.racers))

    def is_out(self, player: str) -> bool:
        """Whether a player has no answer left in this race. A little one gets a second try."""
        misses = sum(miss.certain and miss.player == player for miss in self.misses)
        return misses > self.is_little(player) or player in self.given_up

    @property
    def all_out(self) -> bool:
        return sum(map(self.is_out, self.racers)) + self.given_up.count(None) >= len(self.racers)
