"""Draws what a character wears or does, around the points that it is given."""

import math

from voicegm.cards.scenes.parts import Fitting, Point
from voicegm.cards.scenes.scene import Figure, Item
from voicegm.cards.scenes.shapes import Drawing, curve, exists, shape

_CENTRE = (64, 64)
_DRAWN_FOR_WIDTH = {"hat": 100, "neck": 50}
_STRING, _LEAD = "#55596b", "#5a3420"
_GEAR = {"paints": (128, -44, 116), "fries": (112, -66, 116), "reels": (128, -12, 132)}
"""Where the item goes, measured from the hand, and its size."""


def garment(figure: Figure, slot: str) -> Drawing:
    """The piece of the figure's outfit that goes in this slot, if there is one."""
    outfit = figure.outfit
    if outfit is None or not exists(name := f"{outfit.part.key}_{slot}"):
        return Drawing()
    return shape(name, outfit.paint)


def fitted(figure: Figure, slot: str, fitting: Fitting | None) -> Drawing:
    if fitting is None:
        return Drawing()
    x, y, width, tilt = fitting
    return garment(figure, slot).placed((x, y), width / _DRAWN_FOR_WIDTH[slot], tilt)


def held(item: Item, hand: Point) -> Drawing:
    if item.part.string:
        return _on_strings(item, hand, item.part.string)
    x, y, turn = item.part.grip
    on_palm = turn == 0
    at = (hand[0] + 16, hand[1]) if on_palm else hand
    return _one(item).placed(at, 0.88 if on_palm else 0.95, turn, pivot=(x, y))


def eaten(item: Item, mouth: Point) -> Drawing:
    x, y = mouth
    crumbs = "".join(
        f'<circle cx="{x + dx:.0f}" cy="{y + dy:.0f}" r="{radius}" fill="#c98f56"/>'
        for dx, dy, radius in ((-8, 20, 3), (4, 32, 2.5), (-14, 38, 2))
    )
    return _one(item).placed((x + 52, y + 14), 0.76, -20, pivot=_CENTRE) + Drawing(crumbs)


def juggled(item: Item, over: Point) -> Drawing:
    """Draws the things along an arc above the point `over`, far enough apart to be counted."""
    x, y = over[0], over[1] + 60
    radius = 96 + 7 * item.count
    path = f"M{x - radius:.0f} {y:.0f}a{radius} {radius} 0 0 1 {2 * radius} 0"
    dashes = 'fill="none" stroke="#8d99b0" stroke-width="3" stroke-dasharray="2 11" stroke-linecap="round"'
    drawing = Drawing(f'<path d="{path}" {dashes}/>')
    step = min(58, 180 / (item.count - 1))
    for index in range(item.count):
        angle = step * (index - (item.count - 1) / 2)
        at = (x + radius * math.sin(math.radians(angle)), y - radius * math.cos(math.radians(angle)))
        drawing += _one(item).placed(at, 0.78 - 0.04 * item.count, angle / 4, pivot=_CENTRE)
    return drawing


def piled(item: Item, base: Point) -> Drawing:
    """Draws the things in a crooked pile."""
    one = _one(item)
    left, top, right, bottom = one.box
    scale = 0.78 if item.count == 1 else 0.58
    drawing = Drawing()
    for index in range(item.count):
        at = (base[0] + 5 * (index % 2), base[1] + 3 - index * (bottom - top - 4) * scale)
        drawing += one.placed(at, scale, 6 if index % 2 else -5, pivot=((left + right) / 2, bottom))
    return drawing


def dreamt(item: Item, head: Point) -> Drawing:
    x, y = head[0] + 72, head[1] - 92
    return shape("thought").placed((x, y)) + _sized(item, 108).placed((x, y))


def lifted(item: Item, over: Point) -> Drawing:
    thing = _sized(item, 250)
    return thing.placed(over, pivot=(0, thing.box[3]))


def walked(item: Item, hand: Point, ground: float) -> Drawing:
    """Draws the item on a lead, at about its own size."""
    thing = _sized(item, 112 * item.part.size if item.part.build == "beast" else 112)
    left, _, right, bottom = thing.box
    x, y = hand[0] + 66 - left, ground - bottom
    clip = (x + right * 0.3, y)
    ring = f'<circle cx="{clip[0]:.0f}" cy="{y:.0f}" r="8" fill="#ffd21f" stroke="{_LEAD}" stroke-width="4"/>'
    return thing.placed((x, y), mirror=True) + curve(hand, (x + left, y + 30), clip, _LEAD, 5) + Drawing(ring)


def with_gear(item: Item, verb: str, hand: Point) -> Drawing:
    """Draws an easel, a pan or a fishing rod at the hand, with the item on it."""
    x, y, size = _GEAR[verb]
    return (shape(f"{verb}_gear") + _sized(item, size).placed((x, y))).placed(hand)


def _sized(item: Item, size: float) -> Drawing:
    """Draws the item centred on the origin, with its longer side this long."""
    one = _one(item)
    left, top, right, bottom = one.box
    scale = size / max(right - left, bottom - top)
    return one.placed((0, 0), scale, pivot=((left + right) / 2, (top + bottom) / 2))


def _on_strings(item: Item, hand: Point, knot: Point) -> Drawing:
    """Draws up to three in a row, and the rest in a row above, so that none hides another."""
    strings = things = Drawing()
    for index in range(item.count):
        row, column = divmod(index, 3)
        in_row = min(3, item.count - 3 * row)
        at = (hand[0] + 44 + 58 * (column - (in_row - 1) / 2), hand[1] - 104 - 70 * row + 8 * (column % 2))
        strings += curve(hand, (at[0], hand[1] - 40), at, _STRING, 1.8)
        things += _one(item).placed(at, 1 if item.count == 1 else 0.7, pivot=knot)
    return strings + things


def _one(item: Item) -> Drawing:
    return shape(item.part.key, item.paint)
