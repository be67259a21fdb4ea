"""The catalogue of what scenes are made of: each part's words, and where other parts attach to it."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Literal

import msgspec

from voicegm.core.resources import shipped

Point = tuple[float, float]
Fitting = tuple[float, float, float, float]
"""Where clothing sits: x, y, the width to cover, and the tilt in degrees."""

EDIBLE = frozenset({"food", "fruit", "vegetable"})


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Points are in the frame of the part's own shape, which is 128 units square."""

    key: str
    category: str
    words: tuple[str, ...]
    """The right answers for it. The first is what the host calls it."""
    plural: str
    mass: bool = False
    """Its name takes no article and no count, like cheese."""
    pair: bool = False
    """Its name is always plural, like boots."""
    portion: str = ""
    """The word for one piece of it, as in a slice of pizza."""
    clue: str = ""
    """What a description may say in place of its name or phrase. `{s}` is where a plural takes its s."""
    phrase: str = ""
    """How a description brings in a place, or the adjective for a weather."""
    without: tuple[str, ...] = ()
    """The weathers that a place cannot show, or the animals that a costume would disguise."""
    needs_landmark: bool = False
    """A place or weather that is plain only when its landmark is in full view, beside a single stack."""
    paint: str = ""
    """Its usual colour, if a scene may give it another."""

    build: Literal["puppet", "sprout", "beast", ""] = ""
    """A puppet is a face on a drawn body, a sprout is a plant with limbs, and a beast is rigid."""
    size: float = 1.0
    coat: tuple[str, ...] = ()
    """The colours of clothing that would be lost against it."""
    fur: str = ""
    belly: str = ""
    tail: str = ""
    face: tuple[float, float, float, float] = (0, 0, 0, 0)
    """Half the distance between the eyes, then the heights of eyes, mouth and chin."""
    head: Fitting | None = None
    neck: Fitting | None = None
    spots: Mapping[str, Point] = {}
    """The body parts on which a beast can balance things."""
    hands: tuple[Point, ...] = ()
    """A beast's hands; for an instrument or a sport, where the player's hands go."""

    ride: Literal["astride", "sit", "stand", "inside", ""] = ""
    seat: Point = (0, 0)
    bar: Point | None = None
    """What a rider holds on to."""
    flies: bool = False

    loose: bool = False
    """It can be juggled, piled up and counted."""
    grip: tuple[float, float, float] = (64, 112, 0)
    """Where a hand holds it, and the turn that sets it upright."""
    string: Point | None = None
    blown: bool = False
    """It is played with the mouth, so `hands` are measured from there."""
    stands: bool = False
    """An instrument that needs the ground, so that no rider can play it."""
    kicks: bool = False

    sleeves: str = ""
    trousers: str = ""
    hat_is_enough: bool = False
    """The hat alone tells the job, so a beast can have it."""
    needs_prop: bool = False
    """The costume does not tell the job without the thing that goes in its hand."""

    @property
    def name(self) -> str:
        return self.words[0]


@cache
def catalogue() -> Mapping[str, Part]:
    sections = tomllib.loads((shipped("decks") / "scenes" / "parts.toml").read_text(encoding="utf-8"))
    parts = {}
    for category, entries in sections.items():
        for key, fields in entries.items():
            words = fields.get("words", [key])
            defaults = {"key": key, "category": category, "words": words, "plural": f"{words[0]}s"}
            parts[key] = msgspec.convert(defaults | fields, Part)
    return parts


@cache
def parts_in(*categories: str) -> tuple[Part, ...]:
    return tuple(part for part in catalogue().values() if part.category in categories)
