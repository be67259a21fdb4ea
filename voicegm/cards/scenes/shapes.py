"""The named shapes in decks/art/, and drawings made by placing them."""

import json
import math
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from voicegm.cards.scenes.parts import Point
from voicegm.core.resources import shipped

_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'
_USE = re.compile(r'href="#([\w-]+)"')


@dataclass(frozen=True)
class Drawing:
    """SVG markup, with points that enclose its ink so that it can be fitted to the card."""

    markup: str = ""
    outline: tuple[Point, ...] = ()

    def __add__(self, above: "Drawing") -> "Drawing":
        return Drawing(self.markup + above.markup, self.outline + above.outline)

    def placed(
        self, at: Point, scale: float = 1, turn: float = 0, *, pivot: Point = (0, 0), mirror: bool = False
    ) -> "Drawing":
        """A copy whose `pivot` lands on `at`, scaled and turned (in degrees clockwise) about that point."""
        if not self.markup:
            return self
        cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
        a, b, c, d = (-cos, -sin, -sin, cos) if mirror else (cos, sin, -sin, cos)
        e, f = at[0] - a * pivot[0] - c * pivot[1], at[1] - b * pivot[0] - d * pivot[1]
        return Drawing(
            f'<g transform="matrix({a:.3f} {b:.3f} {c:.3f} {d:.3f} {e:.1f} {f:.1f})">{self.markup}</g>',
            tuple((a * x + c * y + e, b * x + d * y + f) for x, y in self.outline),
        )

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right, bottom."""
        xs, ys = zip(*self.outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def shape(name: str, colour: str = "") -> Drawing:
    left, top, right, bottom = _boxes()[name]
    paint = f' color="{colour}"' if colour else ""
    # Use the middles of the sides, because a turned box's corners would claim far more room than the ink.
    x, y = (left + right) / 2, (top + bottom) / 2
    return Drawing(f'<use href="#{name}"{paint}/>', ((left, y), (x, top), (right, y), (x, bottom)))


def exists(name: str) -> bool:
    return name in _drawn() or name in _boxes()


def curve(start: Point, bend: Point, end: Point, colour: str, width: float) -> Drawing:
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *bend, *end)
    style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
    return Drawing(f'<path d="{path}" {style}/>', (start, end))


def document(markup: str, width: int, height: int) -> str:
    """A whole SVG file, holding every shape that the markup uses."""
    definitions: dict[str, str] = {}
    wanted = _USE.findall(markup)
    while wanted:
        name = wanted.pop()
        if name not in definitions:
            definitions[name] = _definition(name)
            wanted += _USE.findall(definitions[name])
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    return f"<svg{_NAMESPACE} {size}><defs>{''.join(definitions.values())}</defs>{markup}</svg>"


def read_sheet(path: Path) -> dict[str, str]:
    """The shapes of one file, by id."""
    root = ElementTree.fromstring(path.read_text(encoding="utf-8").replace(_NAMESPACE, "", 1))
    return {group.attrib["id"]: ElementTree.tostring(group, encoding="unicode").strip() for group in root}


@cache
def _definition(name: str) -> str:
    return _drawn().get(name) or read_sheet(shipped("decks") / "art" / "noto" / f"{name}.svg")[name]


@cache
def _drawn() -> dict[str, str]:
    sheets = (shipped("decks") / "art" / "drawn").glob("*.svg")
    return {name: markup for sheet in sheets for name, markup in read_sheet(sheet).items()}


@cache
def _boxes() -> dict[str, list[int]]:
    boxes: dict[str, list[int]] = json.loads((shipped("decks") / "art" / "boxes.json").read_bytes())
    return boxes
