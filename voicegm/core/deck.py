"""A deck of picture cards, as games see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Question:
    text: str
    category: str
    answers: tuple[str, ...]
    """As written in the deck. A nonsense question has none."""


@dataclass(frozen=True)
class Card:
    name: str
    description: str
    questions: tuple[Question, ...]
    picture: str = ""
    """A reference that only `cards.pictures` reads; empty when there is no picture."""


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...] = ()
    """In printed order: a card's number is its place here, counting from one."""
    categories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Members that this deck adds, to categories of its own or to built-in ones."""
