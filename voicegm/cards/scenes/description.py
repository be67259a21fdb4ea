"""A scene in words, for players who cannot see it. It gives every fact that a question asks for."""

import random
import re
from collections.abc import Sequence

from voicegm.cards.scenes.parts import EDIBLE, Part
from voicegm.cards.scenes.scene import NUMBERS, VERBS, Deed, Figure, Item, Scene, Stack
from voicegm.games.whatwhat.deck import Question
from voicegm.language.inflect import with_article

MAX_WORDS = 25
_CLUES_PER_CARD = (0, 0, 1, 1, 2)


def describe(scene: Scene) -> str:
    setting = scene.place.phrase.format(scene.weather.phrase if scene.weather else "")
    first, *others = (_sentence(stack) for stack in scene.stacks)
    return " ".join([f"{setting}, {first}.", *(f"{other[0].upper()}{other[1:]}." for other in others)])


def with_clues(scene: Scene, description: str, questions: Sequence[Question]) -> str:
    """The description with one or two answers left to a clue. It is empty for a card that gets none."""
    answers, text, clues = {question.answers for question in questions}, description, 0
    # A clue would run into the words for an outfit, as in "a pet that barks in a green tutu".
    dressed = [figure.body for stack in scene.stacks for figure in stack if figure.outfit]
    items = [item for item in (Item(scene.place), *scene.items()) if item not in dressed]
    dice = random.Random(f"clues {scene.text}")
    wanted = dice.choice(_CLUES_PER_CARD)
    for item in dice.sample(items, len(items)):
        if item.part.clue and item.part.words in answers and clues < wanted:
            clued = _clued(text, item)
            if clued != text and len(clued.split()) <= MAX_WORDS:
                text, clues = clued, clues + 1
    return text if clues else ""


def _clued(text: str, item: Item) -> str:
    if item.part.category == "place":
        return text.replace(item.part.phrase.format(""), item.part.clue)
    clue = item.part.clue.format(s="s" * (item.count > 1))
    article = with_article(clue).split()[0]
    return re.sub(
        rf"\b(?:([Aa])n? )?{item.noun}\b",
        lambda found: f"{found[1]}{article[1:]} {clue}" if found[1] else clue,
        text,
    )


def riding(rider: Part, mount: Part) -> tuple[str, str]:
    """What a rider does on this mount: as in 'rides', and as in 'riding'."""
    if mount.category == "furniture" or (mount.category in EDIBLE and mount.ride == "sit"):
        if rider.build == "beast":
            return "perches on", "perched on"
        return ("stands on", "standing on") if mount.ride == "stand" else ("sits on", "sitting on")
    return ("rides in", "riding in") if mount.ride == "inside" else ("rides", "riding")


def _sentence(stack: Stack) -> str:
    top = stack[0]
    actions = _actions(stack)
    if top.wears and actions:
        return f"{_character(top)} in {_named(top.wears)} {' and '.join(actions)}"
    return f"{_character(top)} {' and '.join(_wearing(top) + actions) or 'looks on'}"


def _mount(stack: Stack) -> str:
    # "An elephant in a scarf" would leave open who wears the scarf, so a mount gets a clause of its own.
    actions = _wearing(stack[0]) + _actions(stack)
    return _character(stack[0]) + (f" that {' and '.join(actions)}" if actions else "")


def _actions(stack: Stack) -> list[str]:
    actions = [_deed(stack[0].deed)] if stack[0].deed else []
    if len(stack) > 1:
        actions.append(f"{riding(stack[0].part, stack[1].part)[0]} {_mount(stack[1:])}")
    return actions


def _wearing(figure: Figure) -> list[str]:
    return [f"wears {_named(figure.wears)}"] if figure.wears else []


def _deed(deed: Deed) -> str:
    if deed.verb == "plays" and not deed.item.colour:
        return f"plays {'' if deed.item.part.category == 'sport' else 'the '}{deed.item.noun}"
    return VERBS[deed.verb].does.format(_named(deed.item)) + (
        f" on its {deed.spot.name}" if deed.spot else ""
    )


def _character(figure: Figure) -> str:
    return _named(figure.body) + (f" {figure.job.name}" if figure.job else "")


def _named(item: Item) -> str:
    if item.count > 1:
        return f"{NUMBERS[item.count]} {_coloured(item)}"
    if item.part.portion:
        return f"{with_article(item.part.portion)} of {item.noun}"
    return _coloured(item) if item.part.mass or item.part.pair else with_article(_coloured(item))


def _coloured(item: Item) -> str:
    return f"{item.colour.name} {item.noun}" if item.colour else item.noun
