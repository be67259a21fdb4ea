"""A scene, and the line of text that defines it.

    moon | octopus as chef juggles 3 pineapple | fox wears red scarf on pink elephant

A place and perhaps a weather, then one or two stacks of figures, each from the top down.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from voicegm.cards.scenes.parts import Part, catalogue


@dataclass(frozen=True)
class Verb:
    """How a deed is put into words, with a gap for its object."""

    does: str
    doing: str
    suggests: tuple[str, ...] = ()
    """The categories that its picture hints at, as an easel and a brush hint at a job and a tool."""


VERBS = {
    "juggles": Verb("juggles {}", "juggling {}"),
    "balances": Verb("balances {}", "balancing {}"),
    "holds": Verb("holds {}", "holding {}"),
    "eats": Verb("eats {}", "eating {}"),
    "plays": Verb("plays {}", "playing {}"),
    "dreams": Verb("dreams of {}", "dreaming of {}"),
    "lifts": Verb("lifts {}", "lifting {}", ("sport",)),
    "walks": Verb("takes {} for a walk", "taking {} for a walk"),
    "paints": Verb("paints a picture of {}", "painting {}", ("occupation", "tool")),
    "fries": Verb("fries {}", "frying {}", ("occupation", "tool", "food")),
    "reels": Verb("reels in {}", "reeling in {}", ("occupation", "sport")),
}
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class SceneError(ValueError):
    """A scene that cannot be read, or could not be drawn and asked about without doubt."""


@dataclass(frozen=True)
class Item:
    part: Part
    colour: Part | None = None
    count: int = 1

    @property
    def noun(self) -> str:
        return self.part.plural if self.count > 1 else self.part.name

    @property
    def paint(self) -> str:
        return (self.colour or self.part).paint


@dataclass(frozen=True)
class Deed:
    verb: str
    item: Item
    spot: Part | None = None
    """The body part that does the balancing."""


@dataclass(frozen=True)
class Figure:
    body: Item
    job: Part | None = None
    wears: Item | None = None
    deed: Deed | None = None

    @property
    def part(self) -> Part:
        return self.body.part

    @property
    def outfit(self) -> Item | None:
        return Item(self.job) if self.job else self.wears

    def items(self) -> list[Item]:
        return [item for item in (self.body, self.outfit, self.deed and self.deed.item) if item]


Stack = tuple[Figure, ...]
"""Each figure rides the next."""


@dataclass(frozen=True)
class Scene:
    text: str
    place: Part
    weather: Part | None
    stacks: tuple[Stack, ...]

    def items(self) -> list[Item]:
        return [item for stack in self.stacks for figure in stack for item in figure.items()]


def with_mounts(stack: Stack) -> Iterator[tuple[Figure, Figure | None]]:
    """Each figure, with what it rides."""
    return zip(stack, (*stack[1:], None), strict=True)


def parse(text: str) -> Scene:
    """Reads the grammar only: `rules.check` says whether the scene makes a fair card."""
    setting, *stacks = (deque(section.split()) for section in text.split("|"))
    place = _take(setting, "place")
    weather = _take(setting, "weather") if setting else None
    if setting:
        raise SceneError(f"'{setting[0]}' is out of place")
    return Scene(text, place, weather, tuple(_stack(words) for words in stacks))


def _stack(words: deque[str]) -> Stack:
    figures = [Figure(_item(words))]
    while words:
        word = words.popleft()
        if word == "on":
            figures.append(Figure(_item(words)))
        elif word == "as" and not figures[-1].outfit:
            figures[-1] = replace(figures[-1], job=_take(words, "occupation"))
        elif word == "wears" and not figures[-1].outfit:
            figures[-1] = replace(figures[-1], wears=_item(words))
        elif word in VERBS and not figures[-1].deed:
            item = _item(words)
            spot = _take(words, "body part") if word == "balances" else None
            figures[-1] = replace(figures[-1], deed=Deed(word, item, spot))
        else:
            raise SceneError(f"'{word}' is out of place")
    return tuple(figures)


def _item(words: deque[str]) -> Item:
    count = int(words.popleft()) if words and words[0] in map(str, NUMBERS) else 1
    part = _take(words)
    if part.category == "colour":
        return Item(_take(words), part, count)
    return Item(part, None, count)


def _take(words: deque[str], category: str = "") -> Part:
    word = words.popleft() if words else ""
    part = catalogue().get(word)
    if part is None or category not in ("", part.category):
        raise SceneError(f"'{word}' is no known {category or 'part'}")
    return part
