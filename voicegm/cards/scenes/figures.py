"""Draws a stack of figures, each seated on the next."""

from voicegm.cards.scenes import handling
from voicegm.cards.scenes.parts import Part, Point
from voicegm.cards.scenes.puppet import SOLES, Layers, draw_puppet
from voicegm.cards.scenes.scene import Figure, Stack
from voicegm.cards.scenes.shapes import Drawing, shape

# Riders shrink, so that the mount looks able to carry them and the stack still fits the card.
_PUPPET_RIDER = 0.88
_BEAST_RIDER = 0.8
_SEAT_DEPTH = 8
_JUGGLING_ROOM = 22
"""A beast is wider than a puppet's head, so its arc starts higher."""
_SUNK_SHARE = 0.3
_REINS: Point = (-52, -8)
"""Where a rider rests a free hand, so that it does not hide the animal's face."""


def draw_stack(stack: Stack) -> Drawing:
    *riders, base = stack
    if base.part.build in ("puppet", "sprout"):
        return draw_puppet(base, "stand", None).front
    if not riders:
        return _rigid(base)
    rider = _seated(tuple(riders), base.part)
    return rider.behind + _rigid(base) + rider.front


def _seated(riders: Stack, mount: Part) -> Layers:
    seat = _scaled(mount.seat, mount)
    if riders[-1].part.build == "beast":
        return _perched(riders, mount, seat)
    hips = (seat[0], seat[1] - (SOLES * _PUPPET_RIDER if mount.ride == "stand" else _SEAT_DEPTH))
    bar = _REINS if mount.build else None
    if mount.bar:
        x, y = _scaled(mount.bar, mount)
        bar = ((x - hips[0]) / _PUPPET_RIDER, (y - hips[1]) / _PUPPET_RIDER)
    puppet = draw_puppet(riders[-1], mount.ride, bar)
    return Layers(puppet.behind.placed(hips, _PUPPET_RIDER), puppet.front.placed(hips, _PUPPET_RIDER))


def _perched(riders: Stack, mount: Part, seat: Point) -> Layers:
    """A beast cannot bend, so it stands on the seat, or sinks into it."""
    beast = riders[-1].part
    left, top, right, bottom = (edge * beast.size for edge in shape(beast.key).box)
    inside = mount.ride == "inside"
    feet = ((left + right) / 2, bottom - ((bottom - top) * _SUNK_SHARE if inside else _SEAT_DEPTH / 2))
    drawing = draw_stack(riders).placed(seat, _BEAST_RIDER, pivot=feet)
    return Layers(drawing, Drawing()) if inside else Layers(Drawing(), drawing)


def _rigid(figure: Figure) -> Drawing:
    """Draws a figure that cannot be posed: a beast, a vehicle or a piece of furniture."""
    part = figure.part
    body = shape(part.key, figure.body.paint)
    dressed = body + handling.fitted(figure, "neck", part.neck) + handling.fitted(figure, "hat", part.head)
    drawing = dressed.placed((0, 0), part.size)
    deed = figure.deed
    if deed is None:
        return drawing
    if deed.verb == "dreams":
        return drawing + handling.dreamt(deed.item, (drawing.box[0] + 70, drawing.box[1]))
    if deed.spot:
        return drawing + handling.piled(deed.item, _scaled(part.spots[deed.spot.key], part))
    left, right = _scaled(part.hands[0], part), _scaled(part.hands[-1], part)
    if deed.verb == "juggles":
        return drawing + handling.juggled(
            deed.item, ((left[0] + right[0]) / 2, drawing.box[1] - _JUGGLING_ROOM)
        )
    return drawing + handling.held(deed.item, (0, 0)).placed(left, 0.85, -25, mirror=True)


def _scaled(point: Point, part: Part) -> Point:
    return point[0] * part.size, point[1] * part.size
