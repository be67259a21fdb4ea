"""The decks that come with the game."""

from functools import cache

from voicegm.cards.scenes.description import describe
from voicegm.cards.scenes.questions import questions
from voicegm.cards.scenes.scene import Scene, parse
from voicegm.core.deck import Card, Deck
from voicegm.core.resources import shipped


@cache
def builtin_deck() -> Deck:
    lines = (shipped("decks") / "scenes" / "cards.txt").read_text(encoding="utf-8").splitlines()
    return _deck([parse(line) for line in lines if line and not line.startswith("#")])


def _deck(scenes: list[Scene]) -> Deck:
    return Deck(
        tuple(
            Card(str(number), describe(scene), questions(scene), f"scene:1:{scene.text}")
            for number, scene in enumerate(scenes, 1)
        )
    )
