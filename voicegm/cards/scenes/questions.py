"""Chooses and words the questions of a new scene. A scene always gets the same ones."""

import random
import tomllib
from collections import Counter
from functools import cache

from voicegm.cards.scenes.facts import Fact, facts, nonsense_about_strangers, nonsense_within
from voicegm.cards.scenes.scene import Scene
from voicegm.core.resources import shipped
from voicegm.games.whatwhat.deck import Question

ORDINARY_PER_CARD = 5
# The average of one makes one question in six nonsense, but players cannot count on it.
_NONSENSE_PER_CARD = (0, 1, 1, 1, 1, 1, 1, 2)
_STRANGER_SHARE = 0.25
# Nearly every scene could ask for these, so they give way to rarer categories more often than not.
_COMMON = {"place": 0.5, "animal": 0.2}


def questions(scene: Scene) -> tuple[Question, ...]:
    dice = random.Random(scene.text)
    chosen = _varied(facts(scene), dice)[:ORDINARY_PER_CARD]
    within = nonsense_within(scene)
    for _ in range(dice.choice(_NONSENSE_PER_CARD)):
        pool = within if within and dice.random() >= _STRANGER_SHARE else nonsense_about_strangers(scene)
        taken = [fact for fact in chosen if not fact.answers]
        fresh = [f for f in pool if all(f.who != t.who and f.category != t.category for t in taken)]
        chosen += dice.sample(fresh, min(1, len(fresh)))
    dice.shuffle(chosen)
    return tuple(_worded(fact, dice) for fact in chosen)


def _varied(candidates: list[Fact], dice: random.Random) -> list[Fact]:
    """The facts in random order, but with one of every category before a second of any."""
    seen: Counter[str] = Counter()
    ranked = []
    for fact in sorted(candidates, key=lambda fact: dice.random() + _COMMON.get(fact.category, 0)):
        ranked.append((seen[fact.category], fact))
        seen[fact.category] += 1
    return [fact for _, fact in sorted(ranked, key=lambda pair: pair[0])]


def _worded(fact: Fact, dice: random.Random) -> Question:
    slots = {
        "who": fact.who,
        "kind": "piece of furniture" if fact.category == "furniture" else fact.category,
        "doing": fact.doing,
        "thing": fact.thing,
        "is": "are" if fact.plural else "is",
    }
    text = dice.choice(_wordings()[fact.form]).format_map(slots)
    return Question(text[0].upper() + text[1:], fact.category, fact.answers)


@cache
def _wordings() -> dict[str, list[str]]:
    return tomllib.loads((shipped("decks") / "scenes" / "questions.toml").read_text(encoding="utf-8"))
