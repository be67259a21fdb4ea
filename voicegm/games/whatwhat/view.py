"""What the table may see of What? What!"""

from dataclasses import dataclass
from typing import Literal

Face = Literal["checkmark", "smiley", "lightbulb", "x", "dizzy", "skull"]
RIGHT_FACES: tuple[Face, ...] = ("checkmark", "smiley", "lightbulb")
WRONG_FACES: tuple[Face, ...] = ("x", "dizzy", "skull")
Phase = Literal["showing", "reading", "rolling", "open", "settled", "over"]


@dataclass(frozen=True)
class CardView:
    number: int
    """As it is printed on the card, or 0 for a new scene or a quiz question."""
    picture: str
    description: str


@dataclass(frozen=True)
class Seat:
    name: str
    cards: tuple[CardView, ...]
    target: int
    """The cards that win the game, or 0 when the most cards win at the end."""
    may_answer: bool


@dataclass(frozen=True)
class Board:
    phase: Phase
    round: int
    seats: tuple[Seat, ...]
    card: CardView | None
    question: str
    """Empty until it is read."""
    face: Face | None
    """None until it is called."""
    asks: Literal["right", "wrong"] | None
    reader: str | None
    taker: str | None
    """Who won the card, once the round is settled."""
    outcome: str
    """The reasons, once the round is settled."""
    practice: bool
    options: tuple[str, ...] = ()
    """A quiz question's choices, to be listed on a card that has no picture."""
    quiz: bool = False
    """The card has no picture or scene, so the question is all that there is to show."""
    die: bool = True
    """The die is rolled for this question."""
    topic: str = ""
    answer: str = ""
    """The right answer, once the round is settled."""
    progress: tuple[int, int] | None = None
    """This question's number and how many there are, when all of them are being asked."""
    winners: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """The sentences in which the host explains the game."""
