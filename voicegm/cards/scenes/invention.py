"""Makes up new scenes from the parts, for endless mode."""

import random

from voicegm.cards.scenes.description import MAX_WORDS, describe
from voicegm.cards.scenes.facts import facts
from voicegm.cards.scenes.parts import EDIBLE, Part, catalogue, parts_in
from voicegm.cards.scenes.questions import ORDINARY_PER_CARD
from voicegm.cards.scenes.rules import can_wear, check
from voicegm.cards.scenes.scene import Scene, SceneError, parse

MIN_CATEGORIES = 3


def invent(dice: random.Random) -> Scene:
    """Draws scenes at random until one is a fair card."""
    while True:
        scene = parse(_Inventor(dice).scene())
        try:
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


class _Inventor:
    def __init__(self, dice: random.Random) -> None:
        self._dice = dice

    def scene(self) -> str:
        weather = f" {self._any('weather').key}" if self._chance(0.55) else ""
        stacks = [self._star(), self._sidekick()] if self._chance(0.8) else [self._star()]
        self._dice.shuffle(stacks)
        return " | ".join([self._any("place").key + weather, *stacks])

    def _star(self) -> str:
        build = "sprout" if self._chance(0.2) else "puppet"
        star = self._dice.choice([part for part in catalogue().values() if part.build == build])
        mount = self._mount() if self._chance(0.65) else ""
        return f"{star.key}{self._outfit(star, 0.85)}{self._deed(mounted=bool(mount))}{mount}"

    def _sidekick(self) -> str:
        beast = self._dice.choice([part for part in parts_in("animal") if part.build == "beast"])
        if len(beast.hands) == 2:
            return f"{self._painted(beast)} juggles {self._dice.randint(3, 6)} {self._loose()}"
        if beast.spots and self._chance(0.5):
            spot = self._dice.choice(list(beast.spots))
            return f"{self._painted(beast)} balances {self._pile()} {spot}"
        ride = f" on {self._painted(self._any('vehicle', 'furniture'))}" if self._chance(0.4) else ""
        return f"{self._painted(beast)}{self._outfit(beast, 1)}{ride}"

    def _mount(self) -> str:
        mount = self._dice.choice([part for part in catalogue().values() if part.ride])
        return f" on {self._painted(mount)}{self._outfit(mount, 0.35)}"

    def _outfit(self, wearer: Part, share: float) -> str:
        outfits = [part for part in parts_in("occupation", "clothing") if can_wear(wearer, part)]
        if not outfits or not self._chance(share):
            return ""
        outfit, colour = self._dice.choice(outfits), self._any("colour").key
        return f" as {outfit.key}" if outfit.category == "occupation" else f" wears {colour} {outfit.key}"

    def _deed(self, mounted: bool) -> str:
        deeds = [
            f"juggles {self._dice.randint(3, 6)} {self._loose()}",
            f"holds {self._dice.randint(2, 5)} {self._painted(catalogue()['balloon'])}",
            f"holds {self._painted(self._any('tool', 'toy'))}",
            f"holds {self._any(*EDIBLE).key}",
            f"eats {self._any(*EDIBLE).key}",
            f"plays {self._painted(self._any('instrument'))}",
            f"balances {self._pile()} {self._dice.choice(('head', 'foot'))}",
            f"plays {self._any('sport').key}",
        ]
        return " " + self._dice.choices(deeds, (4, 1, 3, 1, 2, 4, 2, 0 if mounted else 8))[0]

    def _pile(self) -> str:
        return self._dice.choice(("", "2 ", "3 ")) + self._loose()

    def _loose(self) -> str:
        return self._painted(self._dice.choice([part for part in catalogue().values() if part.loose]))

    def _painted(self, part: Part) -> str:
        return f"{self._any('colour').key} {part.key}" if part.paint and self._chance(0.8) else part.key

    def _any(self, *categories: str) -> Part:
        return self._dice.choice(parts_in(*categories))

    def _chance(self, share: float) -> bool:
        return self._dice.random() < share
