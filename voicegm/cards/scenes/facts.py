"""What can be asked about a scene, and what only sounds as if it could."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicegm.cards.scenes.description import riding
from voicegm.cards.scenes.parts import EDIBLE, parts_in
from voicegm.cards.scenes.scene import NUMBERS, VERBS, Deed, Figure, Item, Scene, Stack, with_mounts
from voicegm.language.inflect import with_article


@dataclass(frozen=True)
class Fact:
    form: str
    """The key of its wordings in questions.toml."""
    category: str
    answers: tuple[str, ...]
    who: str = ""
    doing: str = ""
    thing: str = ""
    plural: bool = False


# Nonsense questions about things that a character is not doing.
_IDLE_ASKS = (
    Fact("object", "instrument", (), doing="playing"),
    Fact("object", "fruit", (), doing="juggling"),
    Fact("object", "vegetable", (), doing="eating"),
    Fact("object", "food", (), doing="eating"),
    Fact("object", "tool", (), doing="holding"),
    Fact("object", "toy", (), doing="juggling"),
    Fact("object", "furniture", (), doing="sitting on"),
)
# These are asked only about objects, because a juggler has a job of sorts, and a cyclist has a sport.
_PROP_ASKS = (
    Fact("job", "occupation", ()),
    Fact("object", "sport", (), doing="playing"),
    Fact("object", "vehicle", (), doing="riding"),
    Fact("clothing", "clothing", ()),
)
_OWNING = ("juggles", "balances", "holds", "plays")
"""The deeds whose object can be called the character's own."""


def facts(scene: Scene) -> list[Fact]:
    found = []
    if len(scene.stacks) == 1 or not scene.place.needs_landmark:
        found.append(Fact("place", "place", scene.place.words))
    if scene.weather and (len(scene.stacks) == 1 or not scene.weather.needs_landmark):
        found.append(Fact("weather", "weather", scene.weather.words))
    for stack in scene.stacks:
        for figure, mount in with_mounts(stack):
            found += _about(figure, mount)
            # In a stack of three, two figures could be said to ride the last.
            found += _identity(figure, mount if figure is stack[0] else None)
    return found


def nonsense_within(scene: Scene) -> list[Fact]:
    """Questions that name only things in the scene: 'Which tool is the pineapple holding?'"""
    found = []
    for stack in scene.stacks:
        shown = _categories_near(stack)
        props = [figure.body for figure in stack if not figure.part.build]
        handled = [figure.deed.item for figure in stack if figure.deed]
        props += [item for item in handled if item.count == 1 and item.part.category != "sport"]
        characters = [figure.body for figure in stack if figure.part.build]
        for subjects, asks in ((props, _IDLE_ASKS + _PROP_ASKS), (characters, _IDLE_ASKS)):
            found += [
                replace(ask, who=f"the {subject.part.name}")
                for subject in subjects
                for ask in asks
                if ask.category not in shown
            ]
    return found + list(_borrowed_clothes(scene))


def nonsense_about_strangers(scene: Scene) -> list[Fact]:
    """The scene's own questions, asked about an animal that is not there."""
    present = " ".join(word for item in scene.items() for word in item.part.words)
    strangers = [part for part in parts_in("animal") if not any(word in present for word in part.words)]
    asks = [fact for fact in facts(scene) if fact.who]
    return [replace(ask, answers=(), who=f"the {part.name}") for ask in asks for part in strangers]


def _about(figure: Figure, mount: Figure | None) -> Iterator[Fact]:
    who = _the(figure.body)
    if figure.body.colour:
        yield Fact("colour", "colour", figure.body.colour.words, who)
    if figure.job:
        yield Fact("job", "occupation", figure.job.words, who)
    if figure.wears:
        yield Fact("clothing", "clothing", figure.wears.part.words, who)
        yield from _colour_of(figure.wears, who)
    if figure.deed:
        yield from _about_deed(figure.deed, who)
    if mount:
        yield Fact("object", mount.part.category, mount.part.words, who, riding(figure.part, mount.part)[1])


def _about_deed(deed: Deed, who: str) -> Iterator[Fact]:
    item, doing = deed.item, " ".join(VERBS[deed.verb].doing.format("").split())
    yield Fact("object", item.part.category, item.part.words, who, doing)
    if item.colour and deed.verb not in _OWNING:
        yield Fact("colour", "colour", item.colour.words, _the(item))
    else:
        yield from _colour_of(item, who)
    if item.count > 1:
        yield Fact("number", "number", (NUMBERS[item.count],), who, doing, item.noun)
    if deed.spot:
        yield Fact("spot", "body part", deed.spot.words, who, thing=_the(item))


def _colour_of(item: Item, who: str) -> Iterator[Fact]:
    if item.colour:
        plural = item.part.pair or item.count > 1
        yield Fact("belonging", "colour", item.colour.words, who, thing=item.noun, plural=plural)


def _identity(figure: Figure, mount: Figure | None) -> Iterator[Fact]:
    """Asks for the character itself, by the first thing that sets it apart."""
    if figure.deed:
        doing = VERBS[figure.deed.verb].doing.format(_the(figure.deed.item))
    elif figure.job:
        doing = f"dressed as {with_article(figure.job.name)}"
    elif figure.wears:
        doing = f"wearing {_the(figure.wears)}"
    elif mount:
        doing = f"{riding(figure.part, mount.part)[1]} {_the(mount.body)}"
    else:
        return
    yield Fact("subject", figure.part.category, figure.part.words, doing=doing)


def _borrowed_clothes(scene: Scene) -> Iterator[Fact]:
    """Asks for the colour of one character's clothes as if a bare one in the other stack wore them."""
    for stack in scene.stacks:
        bare = [f for other in scene.stacks if other is not stack for f in other if not f.outfit]
        for worn in (figure.wears for figure in stack if figure.wears):
            for figure in bare:
                yield from (replace(fact, answers=()) for fact in _colour_of(worn, _the(figure.body)))


def _categories_near(stack: Stack) -> set[str]:
    """Every category for which a player could point at something in this stack."""
    shown = {item.part.category for figure in stack for item in figure.items()}
    shown |= {kind for figure in stack if figure.deed for kind in VERBS[figure.deed.verb].suggests}
    if shown & EDIBLE or any(f.deed and f.deed.item.part.category == "animal" for f in stack):
        shown |= EDIBLE
    if "occupation" in shown:
        shown |= {"clothing", "tool"}
    if "sport" in shown:
        shown |= {"toy", "tool"}
    if len(stack) > 1:
        shown |= {"vehicle", "furniture"}
    return shown


def _the(item: Item) -> str:
    return item.noun if item.part.category == "sport" else f"the {item.noun}"
