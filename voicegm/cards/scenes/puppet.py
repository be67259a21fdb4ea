"""Draws a character with arms and legs, posed for what it does and rides. The origin is at its hips."""

from dataclasses import dataclass

from voicegm.cards.scenes import handling
from voicegm.cards.scenes.handling import fitted, garment
from voicegm.cards.scenes.parts import Point
from voicegm.cards.scenes.scene import Figure
from voicegm.cards.scenes.shapes import Drawing, curve, exists, shape

SOLES = 68
"""How far below the hips a standing character's feet end."""

_CHIN = -50
_NECK = (0, -50, 62, 0)
_SPROUT_MOUTH = -58
_WAVING, _RESTING, _HOLDING = (-76, -78), (62, -12), (80, -50)
_JUGGLING = ((-80, -62), (80, -62))
_LIFTING_APART = 76
_STEADYING = (86, -42)
_CARRYING = ((-78, -30), (78, -30))
_ON_HIP = (-44, -16)
_RAISED_FOOT = (-98, 14)
_FEET = {
    "stand": ((-26, 58), (26, 58)),
    "sit": ((-36, 40), (36, 40)),
    "astride": ((-40, 42), (-10, 56)),
}


@dataclass(frozen=True)
class Layers:
    """A rider in two parts, for its mount to be drawn between them."""

    behind: Drawing
    front: Drawing


def draw_puppet(figure: Figure, ride: str, bar: Point | None) -> Layers:
    """`ride` is how it sits, and `bar` is what a free hand holds on to."""
    left, right = _hands(figure, bar)
    far_leg, near_leg = _legs(figure, ride)
    arms = _arm(figure, -1, left) + _arm(figure, 1, right)
    head = _head(figure)
    body = arms + head if figure.part.build == "sprout" else _torso(figure) + arms + head
    prop = _prop(figure, left, right)
    hands = _hand(figure, -1, left) + _hand(figure, 1, right)
    tail = shape(figure.part.tail, figure.part.fur) if figure.part.tail else Drawing()
    back = _pitch(figure) + garment(figure, "back") + tail
    busy = prop + _deed(figure, right, head.box[1]) + hands
    if ride == "inside":
        return Layers(back + body, busy)
    if ride == "astride":
        return Layers(far_leg, back + near_leg + body + busy)
    return Layers(Drawing(), back + far_leg + near_leg + body + busy)


def _hands(figure: Figure, bar: Point | None) -> tuple[Point, Point]:
    deed = figure.deed
    has_prop = bool(garment(figure, "prop").markup)
    if deed is None:
        return bar or _WAVING, _CARRYING[1] if has_prop else _RESTING
    carries = has_prop and (bar is None or (figure.job is not None and figure.job.needs_prop))
    free = _CARRYING[0] if carries else bar or _WAVING
    if deed.verb == "plays":
        drop = _mouth(figure) if deed.item.part.blown else 0
        left, right = ((x, y + drop) for x, y in deed.item.part.hands)
        return left, right
    if deed.verb == "juggles":
        return _JUGGLING
    if deed.verb == "lifts":
        top = _head(figure).box[1]
        return (-_LIFTING_APART, top - 4), (_LIFTING_APART, top - 4)
    if deed.verb == "dreams":
        return free, _RESTING
    if deed.verb == "balances":
        return _ON_HIP if _lifts_foot(figure) else free, _STEADYING
    return free, (62, _mouth(figure) + 50) if deed.verb == "eats" else _HOLDING


def _prop(figure: Figure, left: Point, right: Point) -> Drawing:
    if left == _CARRYING[0]:
        return garment(figure, "prop").placed(left)
    return garment(figure, "prop").placed(right, mirror=True) if right == _CARRYING[1] else Drawing()


def _pitch(figure: Figure) -> Drawing:
    name = f"{figure.deed.item.part.key}_pitch" if figure.deed else ""
    return shape(name) if exists(name) else Drawing()


def _deed(figure: Figure, right: Point, top: float) -> Drawing:
    deed = figure.deed
    if deed is None:
        return Drawing()
    item = deed.item
    if deed.verb == "plays":
        gear = shape(f"{item.part.key}_played", item.paint)
        return gear.placed((0, _mouth(figure))) if item.part.blown else gear
    if deed.verb == "juggles":
        return handling.juggled(item, (0, top))
    if deed.verb == "balances":
        on_foot = (_RAISED_FOOT[0] - 16, _RAISED_FOOT[1] - 10)
        return handling.piled(item, on_foot if _lifts_foot(figure) else (0, top + 6))
    if deed.verb == "dreams":
        return handling.dreamt(item, (10, top))
    if deed.verb == "lifts":
        return handling.lifted(item, (0, top + 10))
    if deed.verb == "walks":
        return handling.walked(item, right, SOLES)
    if deed.verb == "eats":
        return handling.eaten(item, (0, _mouth(figure)))
    return handling.held(item, right) if deed.verb == "holds" else handling.with_gear(item, deed.verb, right)


def _lifts_foot(figure: Figure) -> bool:
    deed = figure.deed
    return deed is not None and (deed.item.part.kicks or (deed.spot is not None and deed.spot.key == "foot"))


def _legs(figure: Figure, ride: str) -> tuple[Drawing, Drawing]:
    left, right = _FEET.get(ride, _FEET["stand"])
    if _lifts_foot(figure):
        left = (-62, 34) if figure.deed and figure.deed.item.part.kicks else _RAISED_FOOT
    colour = (figure.job and figure.job.trousers) or figure.part.fur
    shoe = garment(figure, "foot") if garment(figure, "foot").markup else shape("foot", figure.part.fur)

    def leg(hip: Point, foot: Point, toes_left: bool) -> Drawing:
        knee = ((hip[0] + foot[0]) / 2, foot[1] / 2 + 6)
        if ride in ("astride", "sit"):
            knee = (foot[0] + (-22 if toes_left else 22), 2)
        return _limb(figure, hip, knee, foot, colour, 22) + shoe.placed(foot, mirror=toes_left)

    return leg((-16, -4), left, True), leg((14, -4), right, ride == "astride")


def _arm(figure: Figure, side: int, hand: Point) -> Drawing:
    outfit = figure.outfit
    sleeves = outfit.part.sleeves.replace("currentColor", outfit.paint) if outfit else ""
    shoulder = (side * 31, -42)
    elbow = ((shoulder[0] + hand[0]) / 2 + side * 14, max(shoulder[1], hand[1]) + 8)
    return _limb(figure, shoulder, elbow, hand, sleeves or figure.part.fur, 18)


def _limb(figure: Figure, start: Point, bend: Point, end: Point, colour: str, width: float) -> Drawing:
    if figure.part.build == "sprout":
        return curve(start, bend, end, colour, 9)
    return curve(start, bend, end, "#0004", width + 4) + curve(start, bend, end, colour, width)


def _hand(figure: Figure, side: int, at: Point) -> Drawing:
    if (glove := garment(figure, "hand")).markup:
        return glove.placed(at, turn=side * 25, mirror=side < 0)
    return shape("hand", figure.part.fur).placed(at, 0.8 if figure.part.build == "sprout" else 1)


def _torso(figure: Figure) -> Drawing:
    return shape("torso", figure.part.fur) + shape("belly", figure.part.belly) + garment(figure, "suit")


def _head(figure: Figure) -> Drawing:
    part = figure.part
    if part.build == "sprout":
        return shape(f"{part.key}_body") + shape("googly-face") + fitted(figure, "hat", part.head)
    apart, eyes, mouth, chin = part.face
    face = (
        shape(part.key)
        + garment(figure, "eye").placed((64 + apart, eyes), 1 / part.size)
        + garment(figure, "nose").placed((64, (eyes + mouth) / 2 + 1), 1 / part.size)
        + fitted(figure, "hat", part.head)
    )
    head = face.placed((0, _CHIN), part.size, pivot=(64, chin))
    return head + garment(figure, "helmet").placed((0, _CHIN - 60)) + fitted(figure, "neck", _NECK)


def _mouth(figure: Figure) -> float:
    _, _, mouth, chin = figure.part.face
    return _SPROUT_MOUTH if figure.part.build == "sprout" else _CHIN - (chin - mouth) * figure.part.size
