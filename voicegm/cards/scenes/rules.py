"""What makes a scene a fair card: it can be drawn plainly, and no question has two answers."""

from collections.abc import Iterator

from voicegm.cards.scenes.parts import EDIBLE, Part
from voicegm.cards.scenes.scene import Deed, Figure, Item, Scene, SceneError, with_mounts
from voicegm.cards.scenes.shapes import exists

_MAX_STACKS = 2
_MAX_STACK_HEIGHT = 3
_MAX_PILE = 4
_MAX_ON_STRINGS = 5
_BEAST_SLOTS = ("hat", "neck")
_BODY_SLOTS = ("suit", "back", "foot", "hand")


def check(scene: Scene) -> None:
    """Raises SceneError with the first fault."""
    for fault in _faults(scene):
        raise SceneError(fault)


def can_wear(wearer: Part, outfit: Part) -> bool:
    slots = {slot for slot in _BEAST_SLOTS + _BODY_SLOTS if exists(f"{outfit.key}_{slot}")}
    if outfit.category == "occupation" and wearer.build != "puppet":
        return wearer.build == "beast" and outfit.hat_is_enough and wearer.head is not None
    fits = {"hat"} if wearer.head else set()
    if wearer.build == "sprout":
        fits |= {"foot", "hand"}
    elif wearer.neck:
        fits.add("neck")
    return bool(slots) and (wearer.build == "puppet" or slots <= fits)


def _faults(scene: Scene) -> Iterator[str]:
    if scene.weather and scene.place.skyless:
        yield f"the {scene.place.name} has no weather"
    if not 1 <= len(scene.stacks) <= _MAX_STACKS or max(map(len, scene.stacks)) > _MAX_STACK_HEIGHT:
        yield f"a scene has up to {_MAX_STACKS} stacks of up to {_MAX_STACK_HEIGHT} figures"
    yield from _naming_faults(scene.items())
    for stack in scene.stacks:
        if not stack[0].part.build:
            yield f"the {stack[0].part.name} is no character"
        for figure, mount in with_mounts(stack):
            yield from _figure_faults(figure, mount, carries=figure is not stack[0])


def _naming_faults(items: list[Item]) -> Iterator[str]:
    """Two things that go by one word (two hats, a panda bear and a teddy bear) make 'the hat' unclear."""
    taken: set[str] = set()
    for item in items:
        words = {word.split()[-1] for word in item.part.words}
        if words & taken:
            yield f"two things could be called '{min(words & taken)}'"
        taken |= words
        if item.colour and not item.part.paint:
            yield f"the {item.part.name} cannot be given a colour"


def _figure_faults(figure: Figure, mount: Figure | None, carries: bool) -> Iterator[str]:
    part, name = figure.part, figure.part.name
    if carries and not part.ride:
        yield f"the {name} cannot be ridden"
    if mount and (not part.build or (part.build == "beast" and not _takes_beasts(mount.part))):
        yield f"the {name} cannot ride the {mount.part.name}"
    if figure.body.count > 1 or (figure.wears and figure.wears.count > 1):
        yield "only things that are juggled, balanced or held are counted"
    if figure.wears and figure.wears.part.category != "clothing":
        yield f"the {figure.wears.noun} is no clothing"
    if figure.outfit and not can_wear(part, figure.outfit.part):
        yield f"the {figure.outfit.noun} outfit does not fit the {name}"
    if figure.deed and not _can_do(figure, figure.deed, mount):
        yield f"the {name} cannot be drawn as it {figure.deed.verb} the {figure.deed.item.noun}"
    if _outfit_is_hidden(figure, mount, carries):
        yield f"the {name}'s outfit would be hidden"
    if (
        carries
        and figure.deed
        and not (figure.deed.spot and figure.deed.spot.key in ("tail", "nose", "horn"))
    ):
        yield f"the {name}'s rider is in the way"


def _takes_beasts(mount: Part) -> bool:
    return mount.ride != "astride" and mount.key != "scooter"


def _can_do(figure: Figure, deed: Deed, mount: Figure | None) -> bool:
    thing, count = deed.item.part, deed.item.count
    hands = len(figure.part.hands) if figure.part.build in ("beast", "") else 2
    has_arms = figure.part.build in ("puppet", "sprout")
    if deed.verb == "plays":
        on_foot = mount is None or thing.category == "instrument"
        return has_arms and on_foot and count == 1 and exists(f"{thing.key}_played")
    if deed.verb == "eats":
        return figure.part.build == "puppet" and count == 1 and thing.category in EDIBLE
    if deed.verb == "holds":
        most = _MAX_ON_STRINGS if thing.string and thing.loose else 1
        return (
            hands > 0
            and count <= most
            and bool(thing.loose or thing.mass or thing.category in ("tool", "toy"))
            and not thing.ride
        )
    if not thing.loose or thing.string:
        return False
    if deed.spot is None:
        return hands == 2 and count > 1
    return count <= _MAX_PILE and deed.spot.key in _free_spots(figure, mount)


def _free_spots(figure: Figure, mount: Figure | None) -> set[str]:
    spots = set(figure.part.spots)
    if figure.part.build == "puppet":
        spots = {"head"} if mount else {"head", "foot"}
    outfit = figure.outfit
    if outfit and (outfit.part.category == "occupation" or exists(f"{outfit.part.key}_hat")):
        spots.discard("head")
    return spots


def _outfit_is_hidden(figure: Figure, mount: Figure | None, carries: bool) -> bool:
    deed = figure.deed
    if figure.job:
        # The prop is much of what tells some jobs, and it needs a hand of its own.
        busy = deed is not None and (deed.verb in ("juggles", "plays") or deed.spot is not None)
        rival = deed is not None and deed.item.part.category == "tool"
        return figure.job.needs_prop and (busy or rival)
    if figure.wears is None:
        return False
    key = figure.wears.part.key
    if mount and mount.part.ride == "inside" and not exists(f"{key}_hat"):
        return not exists(f"{key}_neck") and not exists(f"{key}_hand")
    plays = deed is not None and deed.item.part.category == "instrument"
    return plays and (exists(f"{key}_suit") or exists(f"{key}_neck"))
