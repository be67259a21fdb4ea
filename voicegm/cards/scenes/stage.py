"""Sets a scene's figures on its backdrop, as large as they fit."""

from voicegm.cards.scenes.figures import draw_stack
from voicegm.cards.scenes.scene import Scene, Stack
from voicegm.cards.scenes.shapes import Drawing, document, exists

WIDTH, HEIGHT = 800, 600

_GROUND = 570
_MARGIN = 18
_GAP = 32
"""The space between two stacks, in which the landmark shows."""
_FLYING_HEIGHT = 46
_LARGEST_SCALE = 1.9
_SOLO_WIDTH, _SOLO_OFFSET, _SOLO_LANDMARK_OFFSET = 520, 115, 240
# A white rim and a soft shadow, like a sticker, keep a figure distinct on any backdrop.
_STICKER = (
    f'<filter id="sticker" filterUnits="userSpaceOnUse" x="0" y="0" width="{WIDTH}" height="{HEIGHT}"'
    ' color-interpolation-filters="sRGB"><feGaussianBlur in="SourceAlpha" stdDeviation="2.6"/>'
    '<feColorMatrix result="rim" values="0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 14 -.7"/><feOffset dy="3"/>'
    '<feColorMatrix result="shadow" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 .1 0 0 0 .25 0"/><feMerge>'
    '<feMergeNode in="shadow"/><feMergeNode in="rim"/><feMergeNode in="SourceGraphic"/></feMerge></filter>'
)


def draw_scene(scene: Scene) -> str:
    figures, landmark = arrange(scene)
    shadows = "".join(_shadow(figure) for figure in figures)
    cast = "".join(figure.markup for figure in figures)
    markup = f'{_STICKER}{_backdrop(scene, landmark)}{shadows}<g filter="url(#sticker)">{cast}</g>'
    return document(markup, WIDTH, HEIGHT)


def arrange(scene: Scene) -> tuple[list[Drawing], float]:
    """Each stack in its place, facing the middle, and the x at which the landmark can be seen."""
    drawings = [draw_stack(stack) for stack in scene.stacks]
    scales = [_tallest_scale(d, stack) for d, stack in zip(drawings, scene.stacks, strict=True)]
    widths = [(d.box[2] - d.box[0]) * scale for d, scale in zip(drawings, scales, strict=True)]
    room = _SOLO_WIDTH if len(drawings) == 1 else WIDTH - 2 * _MARGIN - _GAP
    squeeze = min(1, room / sum(widths))
    if len(drawings) == 1:
        side = 1 if len(scene.text) % 2 else -1  # Either will do, as long as a scene keeps its side.
        centres, landmark = [WIDTH / 2 - side * _SOLO_OFFSET], WIDTH / 2 + side * _SOLO_LANDMARK_OFFSET
    else:
        inset = _MARGIN + (room - sum(widths) * squeeze) / 4
        first, second = (width * squeeze for width in widths)
        centres = [inset + first / 2, WIDTH - inset - second / 2]
        landmark = (WIDTH + first - second) / 2
    placed = []
    for index, drawing in enumerate(drawings):
        left, _, right, bottom = drawing.box
        at = (centres[index], _floor(scene.stacks[index]))
        feet = ((left + right) / 2, bottom)
        placed.append(drawing.placed(at, scales[index] * squeeze, pivot=feet, mirror=at[0] < landmark))
    return placed, landmark


def _tallest_scale(drawing: Drawing, stack: Stack) -> float:
    _, top, _, bottom = drawing.box
    return min(_LARGEST_SCALE, (_floor(stack) - _MARGIN) / (bottom - top))


def _floor(stack: Stack) -> float:
    return _GROUND - (_FLYING_HEIGHT if stack[-1].part.flies else 0)


def _shadow(figure: Drawing) -> str:
    left, _, right, _ = figure.box
    size = f'rx="{(right - left) * 0.38:.0f}" ry="15"'
    return f'<ellipse cx="{(left + right) / 2:.0f}" cy="{_GROUND - 2}" {size} fill="#0002"/>'


def _backdrop(scene: Scene, landmark: float) -> str:
    place, weather = scene.place.key, scene.weather.key if scene.weather else "clear"
    haze = "haze" if "rain" not in scene.place.without else ""
    layers = (f"{weather}_sky", f"{place}_far", f"{place}_mark", place, haze, f"{weather}_mark", weather)
    return "".join(
        f'<use href="#{name}" x="{landmark if name.endswith("_mark") else 0:.0f}"/>'
        for name in layers
        if exists(name)
    )
