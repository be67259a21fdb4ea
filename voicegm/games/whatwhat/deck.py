"""A deck of picture cards, as games see it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase

from voicegm.core.wordings import listed
from voicegm.language.categories import Members, canonical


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
    def letters(self) -> tuple[str, ...]:
        """One for each option. There are none where they would confuse, or where the options are not read."""
        plain = {option.casefold().rstrip(".") for option in self.options}
        needless = plain in ({"true", "false"}, {"yes", "no"}) or self._names_its_options
        if needless or not plain.isdisjoint(ascii_lowercase) or len(self.options) > len(ascii_uppercase):
            return ()
        return tuple(ascii_uppercase[: len(self.options)])

    @property
    def in_full(self) -> str:
        """As it is read out."""
        if not self.options or self._names_its_options:
            return self.text
        stop = "" if self.text.endswith((".", "?", "!", ":", "\u2026")) else "."
        options = [option.rstrip(".?!") for option in self.options]
        if not self.letters:
            return f"{self.text}{stop} {listed(options, 'or')}?"
        *others, last = (f"{letter}, {option}." for letter, option in zip(self.letters, options, strict=True))
        return f"{self.text}{stop} {' '.join(others)} Or {last}"

    @property
    def _names_its_options(self) -> bool:
        asked = self.text.casefold()
        return " or " in asked and all(
            re.search(rf"(?<!\w){re.escape(option.casefold())}(?!\w)", asked) for option in self.options
        )


@dataclass(frozen=True)
class Card:
    name: str
    description: str
    questions: tuple[Question, ...]
    picture: str = ""
    """A reference that only `cards.pictures` reads; empty when there is no picture."""
    topic: str = ""
    """What a quiz question is about. It has no say in which answers win."""
    clued: str = ""
    """The description with one answer left to a plain clue; empty when there is none."""
    invented: bool = False
    """It was made up for this game, so it is on no printed card."""

    @property
    def has_scene(self) -> bool:
        return bool(self.description or self.picture)


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...] = ()
    """In printed order: a card's number is its place here, counting from one."""
    categories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Members that this deck adds, to categories of its own or to built-in ones."""

    @property
    def is_quiz(self) -> bool:
        return not any(question.category for card in self.cards for question in card.questions)


def deck_members(deck: Deck) -> Members:
    """What a deck adds to each category: the members that it lists, and all its right answers."""
    pairs = [(name, member) for name, members in deck.categories.items() for member in members]
    for card in deck.cards:
        pairs += [(one.category, answer) for one in card.questions if one.category for answer in one.answers]
    found: dict[str, dict[str, None]] = {}
    for name, member in pairs:
        found.setdefault(canonical(name), {})[member] = None
    return {name: tuple(members) for name, members in found.items()}
