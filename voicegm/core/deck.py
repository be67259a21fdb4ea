"""A deck of picture cards, as games see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voicegm.core.wordings import listed


@dataclass(frozen=True)
class Question:
    text: str
    category: str
    """Empty for a quiz question."""
    answers: tuple[str, ...]
    """As written in the deck. A nonsense question has none."""
    options: tuple[str, ...] = ()
    """A quiz question's choices, in the order in which they are read. The right ones are among `answers`."""

    @property
    def allows_wrong(self) -> bool:
        """Whether anything could win a wrong face."""
        return bool(self.category or self.options)

    @property
    def in_full(self) -> str:
        """As it is read out, shown and printed."""
        asked = self.text.casefold()
        if not self.options or (" or " in asked and all(each.casefold() in asked for each in self.options)):
            return self.text
        stop = "" if self.text.endswith((".", "?", "!", ":", "\u2026")) else "."
        return f"{self.text}{stop} {listed([option.rstrip('.?!') for option in self.options], 'or')}?"


@dataclass(frozen=True)
class Card:
    name: str
    description: str
    questions: tuple[Question, ...]
    picture: str = ""
    """A reference that only `cards.pictures` reads; empty when there is no picture."""
    topic: str = ""
    """What a quiz question is about. It has no say in which answers win."""

    @property
    def has_scene(self) -> bool:
        return bool(self.description or self.picture)


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...] = ()
    """In printed order: a card's number is its place here, counting from one."""
    categories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Members that this deck adds, to categories of its own or to built-in ones."""
