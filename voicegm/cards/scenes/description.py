"""A scene in words, for players who cannot see it. It states every fact that a question asks for."""

from voicegm.cards.scenes.parts import EDIBLE, Part
from voicegm.cards.scenes.scene import NUMBERS, Deed, Figure, Item, Scene, Stack

MAX_WORDS = 25


def describe(scene: Scene) -> str:
    setting = scene.place.phrase.format(scene.weather.phrase if scene.weather else "")
    first, *others = (_sentence(stack) for stack in scene.stacks)
    return " ".join([f"{setting}, {first}.", *(f"{other[0].upper()}{other[1:]}." for other in others)])


def riding(rider: Part, mount: Part) -> tuple[str, str]:
    """What a rider does on this mount: as in 'rides', and as in 'riding'."""
    if mount.category == "furniture" or (mount.category in EDIBLE and mount.ride == "sit"):
        if rider.build == "beast":
            return "perches on", "perched on"
        return ("stands on", "standing on") if mount.ride == "stand" else ("sits on", "sitting on")
    return ("rides in", "riding in") if mount.ride == "inside" else ("rides", "riding")


def with_article(phrase: str) -> str:
    vowel = phrase[0] in "aeiou" and not phrase.startswith("uni")
    return f"{'an' if vowel else 'a'} {phrase}"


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
    return f"{deed.verb} {_named(deed.item)}" + (f" on its {deed.spot.name}" if deed.spot else "")


def _character(figure: Figure) -> str:
    if figure.part.mass:
        return f"a piece of {figure.part.name}"
    return with_article(_coloured(figure.body) + (f" {figure.job.name}" if figure.job else ""))


def _named(item: Item) -> str:
    if item.count > 1:
        return f"{NUMBERS[item.count]} {_coloured(item)}"
    return _coloured(item) if item.part.mass or item.part.pair else with_article(_coloured(item))


def _coloured(item: Item) -> str:
    return f"{item.colour.name} {item.noun}" if item.colour else item.noun
