"""The decks that come with the game."""

import random
from functools import cache

from voicegm.cards.pictures import SCENE_PREFIX
from voicegm.cards.scenes.description import describe
from voicegm.cards.scenes.invention import invent
from voicegm.cards.scenes.questions import questions
from voicegm.cards.scenes.scene import Scene, parse
from voicegm.core.deck import Card, Deck
from voicegm.core.resources import shipped


@cache
def builtin_deck() -> Deck:
    lines = (shipped("decks") / "scenes" / "cards.txt").read_text(encoding="utf-8").splitlines()
    return _deck([parse(line) for line in lines if line and not line.startswith("#")])


def endless_deck(seed: int, size: int = 200) -> Deck:
    """Fresh scenes from the same parts. A seed always gives the same ones."""
    dice = random.Random(seed)
    return _deck([invent(dice) for _ in range(size)])


def _deck(scenes: list[Scene]) -> Deck:
    return Deck(
        tuple(
            Card(str(number), describe(scene), questions(scene), SCENE_PREFIX + scene.text)
            for number, scene in enumerate(scenes, 1)
        )
    )
