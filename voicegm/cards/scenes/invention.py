"""Makes up new scenes, by filling the gaps in a joke from decks/scenes/jokes.toml."""

import random
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from voicegm.cards.scenes.description import MAX_WORDS, describe
from voicegm.cards.scenes.facts import facts
from voicegm.cards.scenes.parts import catalogue
from voicegm.cards.scenes.questions import ORDINARY_PER_CARD
from voicegm.cards.scenes.rules import check
from voicegm.cards.scenes.scene import Scene, SceneError, parse
from voicegm.core.resources import shipped

MIN_CATEGORIES = 3
_GAP = re.compile(r"\{([^{}]*)\}")


def invent(dice: random.Random) -> Iterator[Scene]:
    """Scenes without end. Every joke is told once before any is told again."""
    jokes = _recipes()["jokes"]
    while True:
        for joke in dice.sample(jokes, len(jokes)):
            yield told(joke, dice)


def told(joke: str, dice: random.Random) -> Scene:
    """Fills the joke's gaps at random until it makes a fair card."""
    while True:
        setting, *stacks = (" ".join(_filled(each, dice).split()) for each in joke.split("|"))
        dice.shuffle(stacks)
        try:
            scene = parse(" | ".join([setting, *stacks]))
            check(scene)
        except SceneError:
            continue
        if makes_a_card(scene):
            return scene


def makes_a_card(scene: Scene) -> bool:
    """Whether there is enough to ask, and little enough to describe."""
    found = facts(scene)
    return (
        len(found) >= ORDINARY_PER_CARD
        and len({fact.category for fact in found}) >= MIN_CATEGORIES
        and len(describe(scene).split()) <= MAX_WORDS
    )


def _filled(text: str, dice: random.Random) -> str:
    def filling(gap: re.Match[str]) -> str:
        choice = dice.choice(gap[1].split("/"))
        if choice.startswith("maybe ") and dice.random() < 0.5:
            return ""
        words = choice.removeprefix("maybe ").split()
        return " ".join(_filled(dice.choice(_groups().get(word, [word])), dice) for word in words)

    return _GAP.sub(filling, text)


@cache
def _groups() -> dict[str, list[str]]:
    """The groups of jokes.toml, with one for each category of parts and each build of character."""
    groups: dict[str, list[str]] = {}
    for part in catalogue().values():
        for group in filter(None, (part.category, part.build)):
            groups.setdefault(group, []).append(part.key)
    return {**groups, **_recipes()["groups"]}


@cache
def _recipes() -> dict[str, Any]:
    return tomllib.loads((shipped("decks") / "scenes" / "jokes.toml").read_text(encoding="utf-8"))
