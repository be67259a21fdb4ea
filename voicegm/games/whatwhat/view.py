"""What the table may see of What? What!"""

from dataclasses import dataclass
from typing import Literal

Face = Literal["checkmark", "smiley", "lightbulb", "x", "dizzy", "skull"]
Phase = Literal["showing", "reading", "rolling", "open", "settled", "over"]


@dataclass(frozen=True)
class CardView:
    number: int
    picture: str
    description: str


@dataclass(frozen=True)
class Seat:
    name: str
    cards: tuple[CardView, ...]
    target: int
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
