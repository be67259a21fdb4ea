"""The decks that come with the game, and the choice between those and the user's own."""

import random
from functools import cache
from itertools import islice, starmap
from pathlib import Path

import msgspec

from voicegm.cards import library
from voicegm.cards.pictures import SCENE_PREFIX
from voicegm.cards.reading import read_deck
from voicegm.cards.scenes.description import describe, with_clues
from voicegm.cards.scenes.invention import invent
from voicegm.cards.scenes.questions import questions
from voicegm.cards.scenes.scene import Scene, parse
from voicegm.core.moves import Setup
from voicegm.core.resources import shipped
from voicegm.core.view import DeckView
from voicegm.games.whatwhat.deck import Card, Deck, Question

_MIXED = DeckView("mixed", "Picture cards, then new scenes")
_USUAL = DeckView("usual", "Only the 53 picture cards")
_ENDLESS = DeckView("endless", "Only new scenes")
_FILE = "file"
_QUIZ = "quiz:"
_SPARE_SCENES = 100


class CardDecks:
    """`file` is the deck that was named at the start. A `seeded` game is never given new scenes unasked."""

    def __init__(self, file: Path | None = None, *, seeded: bool = False) -> None:
        self._fixed = [_USUAL, _ENDLESS] if seeded else [_MIXED, _USUAL, _ENDLESS]
        self._file = Deck()
        if file:
            self._file = read_deck(file)
            self._fixed.insert(0, DeckView(_FILE, file.stem))
        self.refresh()

    def refresh(self) -> None:
        """Read the names of the user's quizzes again."""
        self._quizzes = tuple(DeckView(_QUIZ + name, name, own=True) for name in library.names())

    def choices(self) -> tuple[DeckView, ...]:
        return *self._fixed, *self._quizzes

    def deal(self, name: str | None, setup: Setup) -> Deck:
        match name or self._fixed[0].name:
            case _MIXED.name:
                return Deck(builtin_deck().cards + endless_deck(setup.seed, _SPARE_SCENES).cards)
            case _USUAL.name:
                return builtin_deck()
            case _ENDLESS.name:
                return endless_deck(setup.seed)
            case chosen if chosen == _FILE:
                return self._file
            case chosen:
                return library.load(chosen.removeprefix(_QUIZ))


class _Printed(msgspec.Struct):
    scene: str
    description: str
    questions: list[tuple[str, str, tuple[str, ...]]]


@cache
def builtin_deck() -> Deck:
    """The 53 printed cards."""
    data = (shipped("decks") / "scenes" / "cards.toml").read_bytes()
    printed = msgspec.toml.decode(data, type=dict[str, list[_Printed]])["cards"]
    return Deck(
        tuple(
            _card(number, parse(card.scene), card.description, tuple(starmap(Question, card.questions)))
            for number, card in enumerate(printed, 1)
        )
    )


def endless_deck(seed: int, size: int = 200) -> Deck:
    """New scenes from the same parts. A seed always gives the same ones."""
    scenes = enumerate(islice(invent(random.Random(seed)), size), 1)
    return Deck(
        tuple(
            _card(number, scene, describe(scene), questions(scene), invented=True) for number, scene in scenes
        )
    )


def _card(
    number: int, scene: Scene, text: str, asked: tuple[Question, ...], *, invented: bool = False
) -> Card:
    clued = with_clues(scene, text, asked)
    return Card(str(number), text, asked, SCENE_PREFIX + scene.text, clued=clued, invented=invented)
