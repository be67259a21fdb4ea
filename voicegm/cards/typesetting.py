"""Fits a deck's text into a box on a PDF page, in any script that the computer has a font for."""

import logging
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from xml.sax.saxutils import escape

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from voicegm.cards.raster import FONT_FAMILY, FONT_FILE, render_svg

INK = "#262a3e"

_LEADING = 1.22
_PARAGRAPH_GAP = 0.45
_PIXELS_PER_POINT = 4
_FOREIGN_WIDTH = 0.72
"""In ems: generous for a letter of any alphabet, since its font is not known here."""
_PROBE_CELL = 24
_NO_SUCH_CHARACTER = "\U0010fffd"


@dataclass(frozen=True)
class Line:
    text: str
    x: float
    baseline: float
    """Down from the top of the box."""


@dataclass(frozen=True)
class Panel:
    """Text that fits one box."""

    lines: tuple[Line, ...]
    size: float
    width: float
    height: float


@cache
def font() -> TTFont:
    loaded = TTFont(FONT_FAMILY, str(FONT_FILE))
    pdfmetrics.registerFont(loaded)
    return loaded


def fit(
    paragraphs: Sequence[str], box: tuple[float, float], sizes: range, *, numbered: bool = False
) -> list[Panel]:
    """At the largest of `sizes` that takes one box; failing that, at the smallest, over several."""
    for size in sorted(sizes, reverse=True):
        panels = _flow(paragraphs, box, size, numbered)
        if len(panels) == 1:
            break
    return panels


def draw_panel(canvas: Canvas, panel: Panel, left: float, top: float) -> None:
    if not any(_foreign(line.text) for line in panel.lines):
        canvas.setFillColor(INK)
        canvas.setFont(font().fontName, panel.size)
        for line in panel.lines:
            canvas.drawString(left + line.x, top - line.baseline, line.text)
        return
    # The SVG renderer finds system fonts, joins letters and lays out right-to-left text. ReportLab does not.
    size = (round(panel.width * _PIXELS_PER_POINT), round(panel.height * _PIXELS_PER_POINT))
    image = ImageReader(render_svg(_as_svg(panel), size))
    canvas.drawImage(image, left, top - panel.height, panel.width, panel.height, mask="auto")


def warn_of_missing_letters(texts: Iterable[str]) -> None:
    """A letter that no installed font has is drawn as an empty box, so say which, once."""
    letters = sorted({letter for text in texts for letter in _foreign(text) if _width(letter)})
    if not letters:
        return
    probes = [_NO_SUCH_CHARACTER, *letters]
    lines = tuple(Line(letter, 0, (row + 0.7) * _PROBE_CELL) for row, letter in enumerate(probes))
    size = (_PROBE_CELL, _PROBE_CELL * len(probes))
    strip = render_svg(_as_svg(Panel(lines, _PROBE_CELL / 2, *size)), size)
    empty, *cells = (
        strip.crop((0, row * _PROBE_CELL, _PROBE_CELL, (row + 1) * _PROBE_CELL)).tobytes()
        for row in range(len(probes))
    )
    if missing := [letter for letter, cell in zip(letters, cells, strict=True) if cell == empty]:
        logging.getLogger(__name__).warning(
            "No font on this computer has %s. Install one that does, such as Noto Sans, and print again.",
            " ".join(missing[:10]),
        )


def _flow(paragraphs: Sequence[str], box: tuple[float, float], size: float, numbered: bool) -> list[Panel]:
    width, height = box
    indent = _width(f"{len(paragraphs)}.  ") * size if numbered else 0
    pages: list[list[Line]] = [[]]
    used = 0.0
    for number, paragraph in enumerate(paragraphs, 1):
        rows = (text for line in paragraph.split("\n") for text in _wrap(line, (width - indent) / size))
        for row, text in enumerate(rows):
            if used + size * _LEADING > height:
                pages.append([])
                used = 0
            if numbered and row == 0:
                pages[-1].append(Line(f"{number}.", 0, used + size))
            pages[-1].append(Line(text, indent, used + size))
            used += size * _LEADING
        used += size * _PARAGRAPH_GAP
    return [Panel(tuple(lines), size, width, height) for lines in pages]


def _wrap(text: str, ems: float) -> list[str]:
    """Breaks at spaces, and inside a word only if it is longer than a line, as in Chinese or Thai."""
    lines = [""]
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if _width(joined) <= ems:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for letter in word:
            if _width(lines[-1] + letter) > ems:
                lines.append("")
            lines[-1] += letter
    return lines


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    if not _foreign(letter):
        return float(font().stringWidth(letter, 1))
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 1.1 if unicodedata.east_asian_width(letter) in "WF" else _FOREIGN_WIDTH


def _foreign(text: str) -> set[str]:
    return {letter for letter in text if ord(letter) not in font().face.charToGlyph and not letter.isspace()}


def _directed(text: str) -> str:
    """Marks a Hebrew or Arabic line as such, or its question mark would land at the wrong end."""
    first = next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L")
    return text if first == "L" else f"\u202b{text}\u202c"


def _as_svg(panel: Panel) -> str:
    texts = "".join(
        f'<text x="{line.x}" y="{line.baseline}">{escape(_directed(line.text))}</text>'
        for line in panel.lines
    )
    style = f'font-family="{FONT_FAMILY}" font-size="{panel.size}" fill="{INK}"'
    box = f'viewBox="0 0 {panel.width} {panel.height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box} {style}>{texts}</svg>'
