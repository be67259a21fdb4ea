"""A deck as a PDF to print on both sides and cut out: pictures on the front, questions on the back."""

import io
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Literal

from PIL.Image import Image
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from voicegm.cards import typesetting
from voicegm.cards.pictures import SVG, face_svg, picture
from voicegm.cards.raster import rasterise
from voicegm.cards.typesetting import INK, Panel
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Card, Deck, Question
from voicegm.games.whatwhat.view import RIGHT_FACES, WRONG_FACES, Face

Side = Callable[[Canvas], None]
"""Draws one side of a card, upright, with the origin at its bottom left corner."""

PAPERS = {"a4": A4, "letter": LETTER}
# Cards lie on their sides, two by two, in a block that fits both papers.
_WIDTH, _HEIGHT = 124 * mm, 95 * mm
_PER_SHEET = 4
_BORDER = 4 * mm
"""Left white, so that a cut or a back that is a little off spoils nothing."""
_INNER = (_WIDTH - 2 * _BORDER, _HEIGHT - 2 * _BORDER)
_TEXT_LEFT, _TEXT_TOP = 10 * mm, _HEIGHT - 22 * mm
_TEXT_BOX = (_WIDTH - 2 * _TEXT_LEFT, _TEXT_TOP - 7 * mm)
_PICTURE_PIXELS = (1000, 750)
_FACE_PIXELS = (300, 300)
_JPEG_QUALITY = 86
_PURPLE, _GREEN, _RED, GREY = "#5b3fb5", "#17843a", "#c4161c", "#b8bcc8"


def print_deck(deck: Deck, path: Path, paper: Literal["a4", "letter"], *, answers: bool = False) -> None:
    """The file is written only once every card is drawn, so a bad picture leaves an old one as it was."""
    typesetting.warn_of_missing_letters(_printed_texts(deck, answers))
    pieces = [piece for number, card in enumerate(deck.cards, 1) for piece in _pieces(number, card, answers)]
    pieces += [(_memory_aid, _memory_aid)] * (_PER_SHEET - len(pieces) % _PER_SHEET)
    rl_config.useA85 = False  # Otherwise every picture is stored as text, a quarter larger.
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=PAPERS[paper], initialFontName=typesetting.font().fontName)
    canvas.setTitle("What? What! cards")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    canvas.setViewerPreference("PrintScaling", "None")
    for start in range(0, len(pieces), _PER_SHEET):
        fronts, backs = zip(*pieces[start : start + _PER_SHEET], strict=True)
        _page(canvas, PAPERS[paper], fronts, back=False)
        _page(canvas, PAPERS[paper], backs, back=True)
    canvas.save()
    path.write_bytes(output.getvalue())


def _printed_texts(deck: Deck, answers: bool) -> Iterator[str]:
    for card in deck.cards:
        yield "" if card.picture else card.description
        yield from (_question(question, answers) for question in card.questions)


def _question(question: Question, answers: bool) -> str:
    """With `answers`, a second line has what a person needs to be the referee."""
    if not answers:
        return question.text
    return f"{question.text}\n({question.category}) {' / '.join(question.answers) or 'nonsense: What? What!'}"


def _pieces(number: int, card: Card, answers: bool) -> Iterator[tuple[Side, Side]]:
    """Front and back. Text that one card cannot hold goes on to more with the same number."""
    questions = [_question(question, answers) for question in card.questions]
    backs = typesetting.fit(questions, _TEXT_BOX, range(8, 17), numbered=True)
    fronts: list[Side] = [partial(_picture_side, number, card.picture)]
    if not card.picture:
        told = typesetting.fit([card.description], _TEXT_BOX, range(6, 25))
        fronts = [partial(_text_side, number, "Imagine this!", panel) for panel in told]
    for index in range(max(len(fronts), len(backs))):
        title = "More questions" if index else "What? What!"
        back = partial(_text_side, number, title, backs[min(index, len(backs) - 1)])
        yield fronts[min(index, len(fronts) - 1)], back


def _page(canvas: Canvas, paper: tuple[float, float], sides: tuple[Side, ...], *, back: bool) -> None:
    canvas.translate(paper[0] / 2, paper[1] / 2)
    if not back:
        _cut_marks(canvas)
    # Turning the sheet over swaps left and right, so backs swap columns and lie the other way round.
    flip = -1 if back else 1
    for slot, side in enumerate(sides):
        row, column = divmod(slot, 2)
        canvas.saveState()
        canvas.translate(flip * (column - 0.5) * _HEIGHT, (0.5 - row) * _WIDTH)
        canvas.rotate(flip * 90)
        canvas.translate(-_WIDTH / 2, -_HEIGHT / 2)
        side(canvas)
        canvas.restoreState()
    canvas.showPage()


def _cut_marks(canvas: Canvas) -> None:
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.4)
    for x in (-_HEIGHT, 0, _HEIGHT):
        for y in (-_WIDTH, 0, _WIDTH):
            arm = 3 * mm if x == y == 0 else 5 * mm
            canvas.line(x - arm, y, x + arm, y)
            canvas.line(x, y - arm, x, y + arm)
    canvas.setFillColor(INK)
    canvas.setFontSize(7)
    advice = "Print on both sides at actual size, flipped on the long edge. Cut from cross to cross."
    canvas.drawCentredString(0, -_WIDTH - 8.5 * mm, advice)


def drawn_picture(number: int, reference: str) -> ImageReader:
    content, mime = picture(reference)
    try:
        return _as_jpeg(rasterise(content, mime, _PICTURE_PIXELS))
    except (OSError, ValueError) as error:
        raise UserError(f"The picture of card {number} cannot be drawn: {error}.") from error


def _picture_side(number: int, reference: str, canvas: Canvas) -> None:
    canvas.saveState()
    _clip_to_frame(canvas)
    canvas.drawImage(drawn_picture(number, reference), _BORDER, _BORDER, *_INNER, preserveAspectRatio=True)
    canvas.restoreState()
    _frame(canvas)
    _number(canvas, number, _WIDTH - 9 * mm, 9 * mm)


def _text_side(number: int, title: str, panel: Panel, canvas: Canvas) -> None:
    _frame(canvas)
    _number(canvas, number, _TEXT_LEFT + 4 * mm, _HEIGHT - 13.5 * mm)
    _label(canvas, title, (_TEXT_LEFT + 14 * mm, _HEIGHT - 15.5 * mm), 17, _PURPLE)
    typesetting.draw_panel(canvas, panel, _TEXT_LEFT, _TEXT_TOP)


def _memory_aid(canvas: Canvas) -> None:
    _frame(canvas)
    rows = ((RIGHT_FACES, "Right!", _GREEN, 60 * mm), (WRONG_FACES, "Wrong!", _RED, 29 * mm))
    for faces, asks, colour, bottom in rows:
        for column, face in enumerate(faces):
            canvas.drawImage(_face(face), (8 + 26 * column) * mm, bottom, 24 * mm, 24 * mm)
        _label(canvas, asks, (87 * mm, bottom + 12 * mm), 21, colour)
        _label(canvas, f"Say a {asks[:-1].lower()} answer", (87 * mm, bottom + 6.5 * mm), 8.5, INK)
    _label(canvas, "A question that makes no sense? On any face, shout", (10 * mm, 19.5 * mm), 11, INK)
    _label(canvas, "What? What!", (10 * mm, 10 * mm), 22, _PURPLE)


@cache
def _face(face: Face) -> ImageReader:
    return _as_jpeg(rasterise(face_svg(face), SVG, _FACE_PIXELS))


def _as_jpeg(image: Image) -> ImageReader:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return ImageReader(jpeg)


def _clip_to_frame(canvas: Canvas) -> None:
    outline = canvas.beginPath()
    outline.roundRect(_BORDER, _BORDER, *_INNER, _BORDER)
    canvas.clipPath(outline, stroke=0)


def _frame(canvas: Canvas) -> None:
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(0.8)
    canvas.roundRect(_BORDER, _BORDER, *_INNER, _BORDER)


def _number(canvas: Canvas, number: int, x: float, y: float) -> None:
    canvas.setFillColor(_PURPLE)
    canvas.setStrokeColor("#ffffff")
    canvas.setLineWidth(2)
    canvas.circle(x, y, 6.5 * mm, fill=1)
    size = min(20, 46 / len(str(number)))
    canvas.setFillColor("#ffffff")
    canvas.setFontSize(size)
    canvas.drawCentredString(x, y - size * 0.35, str(number))


def _label(canvas: Canvas, text: str, at: tuple[float, float], size: float, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.setFontSize(size)
    canvas.drawString(*at, text)
