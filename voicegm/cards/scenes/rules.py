"""What makes a scene a fair card: it can be drawn plainly, and no question has two answers.

Scenes in saved games are checked again before they are drawn, so a later release may not refuse one that
passes here. A stricter taste belongs in `invention.makes_a_card`.
"""

from collections.abc import Iterator

from voicegm.cards.scenes.parts import EDIBLE, Part
from voicegm.cards.scenes.scene import Deed, Figure, Item, Scene, SceneError, with_mounts
from voicegm.cards.scenes.shapes import exists

_MAX_STACKS = 2
_MAX_STACK_HEIGHT = 3
_MAX_PILE = 4
_MAX_ON_STRINGS = 5
_STEEPEST_IN_A_PILE = 10
_ROOM_AHEAD = 130
"""The room between a mount's seat and its head that its hat, or a rider's prop, needs."""
_LOWEST_NECK_INSIDE = 60
"""A beast with its head lower than this would have its face hidden by a car or a boat."""
_SLOTS = ("hat", "neck", "suit", "back", "foot", "hand")
_ANY_OBJECT = ("dreams", "lifts", "walks", "paints", "fries", "reels")
_ONE_HANDED = ("holds", "eats", "dreams", "walks", "paints", "fries", "reels")
_CLEAR_OF_A_RIDER = ("tail", "horn")


def check(scene: Scene) -> None:
    """Raises SceneError with the first fault."""
    for fault in _faults(scene):
        raise SceneError(fault)


def can_wear(wearer: Part, outfit: Part) -> bool:
    if wearer.build == "puppet":
        return bool(_slots(outfit)) and wearer.key not in outfit.without
    if outfit.category == "occupation":
        return wearer.build == "beast" and outfit.hat_is_enough and wearer.head is not None
    limbs = wearer.build == "sprout"
    fits = {"hat": wearer.head, "neck": wearer.neck, "foot": limbs, "hand": limbs}
    return all(fits.get(slot) for slot in _slots(outfit))


def _slots(outfit: Part) -> set[str]:
    return {slot for slot in _SLOTS if exists(f"{outfit.key}_{slot}")}


def _worn_slots(figure: Figure) -> set[str]:
    return _slots(figure.wears.part) if figure.wears else set()


def _faults(scene: Scene) -> Iterator[str]:
    if scene.weather and scene.weather.key in scene.place.without:
        yield f"the {scene.place.name} cannot show {scene.weather.key}"
    if not 1 <= len(scene.stacks) <= _MAX_STACKS or max(map(len, scene.stacks)) > _MAX_STACK_HEIGHT:
        yield f"a scene has one to {_MAX_STACKS} stacks of up to {_MAX_STACK_HEIGHT} figures"
    yield from _naming_faults(scene.items())
    for stack in scene.stacks:
        if not stack[0].part.build:
            yield f"the {stack[0].part.name} is no character"
        for figure, mount in with_mounts(stack):
            yield from _figure_faults(figure, mount)
            if mount:
                yield from _riding_faults(figure, mount)


def _naming_faults(items: list[Item]) -> Iterator[str]:
    """Two things that go by one word (two hats, a panda bear and a teddy bear) make 'the hat' unclear."""
    taken: set[str] = set()
    for item in items:
        words = {word.split()[-1] for word in item.part.words + (item.colour.words if item.colour else ())}
        if words & taken:
            yield f"two things could be called '{min(words & taken)}'"
        taken |= words
        if item.colour and not item.part.paint:
            yield f"the {item.part.name} cannot be given a colour"


def _figure_faults(figure: Figure, mount: Figure | None) -> Iterator[str]:
    name, wears = figure.part.name, figure.wears
    if figure.body.count > 1 or (wears and wears.count > 1):
        yield "only things that are juggled, balanced or held are counted"
    if wears and wears.part.category != "clothing":
        yield f"the {wears.noun} is no clothing"
    if figure.outfit and not can_wear(figure.part, figure.outfit.part):
        yield f"the {figure.outfit.noun} outfit does not fit the {name}"
    if wears and wears.colour and not figure.body.colour and wears.colour.key in figure.part.coat:
        yield f"{wears.colour.name} would be lost against the {name}"
    if figure.deed and not _can_do(figure, figure.deed, mount):
        yield f"the {name} cannot be drawn as it {figure.deed.verb} the {figure.deed.item.noun}"
    if figure.deed and _deed_hides_outfit(figure, figure.deed):
        yield f"the {figure.deed.item.noun} would hide the {name}'s outfit"


def _riding_faults(rider: Figure, mount: Figure) -> Iterator[str]:
    ride, name = mount.part.ride, mount.part.name
    # A beast can neither straddle nor steer.
    needs_limbs = ride == "astride" or (ride == "stand" and mount.part.bar is not None)
    if not ride or not rider.part.build or (rider.part.build == "beast" and needs_limbs):
        yield f"the {rider.part.name} cannot ride the {name}"
    if ride == "inside" and rider.wears and _slots(rider.wears.part) <= {"suit", "foot"}:
        yield f"the {name} would hide the {rider.wears.noun}"
    if ride == "inside" and rider.part.build == "beast" and not _holds_head_high(rider.part):
        yield f"the {name} would hide the {rider.part.name}'s face"
    cramped = bool(mount.part.build) and not _has_room_ahead(mount.part)
    if (mount.outfit and cramped) or (mount.wears and _slots(mount.wears.part) != {"hat"}):
        yield f"the rider would hide the {name}'s outfit"
    if cramped and rider.deed and rider.job and rider.job.needs_prop:
        yield f"the {rider.job.name}'s prop would hide the {name}'s face"
    if mount.deed and not (mount.deed.spot and mount.deed.spot.key in _CLEAR_OF_A_RIDER):
        yield f"the {name}'s rider is in the way"
    if mount.deed and (rider.deed or (rider.job and exists(f"{rider.job.key}_prop"))):
        yield f"what the rider has in hand would hide the {name}'s {mount.deed.item.noun}"


def _holds_head_high(beast: Part) -> bool:
    return beast.neck is not None and beast.neck[1] <= _LOWEST_NECK_INSIDE


def _has_room_ahead(mount: Part) -> bool:
    return mount.head is not None and (mount.seat[0] - mount.head[0]) * mount.size >= _ROOM_AHEAD


def _can_do(figure: Figure, deed: Deed, mount: Figure | None) -> bool:
    thing, count = deed.item.part, deed.item.count
    has_arms = figure.part.build in ("puppet", "sprout")
    hands = 2 if has_arms else len(figure.part.hands)
    if deed.verb in _ANY_OBJECT:
        # These need room beside or above the character, and an object that has a whole picture of its own.
        whole = exists(thing.key) and thing.build != "puppet" and thing.category != "sport" and count == 1
        head_is_free = deed.verb != "lifts" or not (figure.job or "hat" in _worn_slots(figure))
        return whole and head_is_free and mount is None and (has_arms or deed.verb == "dreams")
    if deed.verb == "plays":
        has_room = mount is None or (thing.category == "instrument" and not thing.stands)
        return has_arms and has_room and count == 1 and exists(f"{thing.key}_played")
    if deed.verb == "eats":
        return figure.part.build == "puppet" and count == 1 and thing.category in EDIBLE
    if deed.verb == "holds":
        fits_a_hand = thing.loose or thing.mass or (thing.category in ("tool", "toy") and not thing.ride)
        most = _MAX_ON_STRINGS if thing.string and thing.loose else 1
        return hands > 0 and fits_a_hand and count <= most
    if not thing.loose or thing.string:
        return False
    if deed.spot is None:
        return hands == 2 and count > 1
    stands_upright = abs(thing.grip[2]) < _STEEPEST_IN_A_PILE
    return stands_upright and count <= _MAX_PILE and deed.spot.key in _free_spots(figure, mount)


def _free_spots(figure: Figure, mount: Figure | None) -> set[str]:
    spots = set(figure.part.spots)
    if figure.part.build == "puppet":
        spots = {"head"} if mount else {"head", "foot"}
    if figure.job or "hat" in _worn_slots(figure):
        spots.discard("head")
    return spots


def _deed_hides_outfit(figure: Figure, deed: Deed) -> bool:
    thing = deed.item.part
    if figure.job:
        # The prop needs a hand of its own, and must not be taken for the tool that a question asks about.
        return figure.job.needs_prop and (deed.verb not in _ONE_HANDED or thing.category == "tool")
    slots = _worn_slots(figure)
    at_chest = deed.verb == "eats" or (figure.part.build == "beast" and deed.verb == "holds")
    if deed.verb == "plays" and thing.category == "instrument":
        return bool(slots & {"suit", "neck", "hand"})
    return at_chest and "neck" in slots
