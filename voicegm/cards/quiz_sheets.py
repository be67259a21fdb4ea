"""A quiz as a PDF: a question sheet to hand out, and then an answer sheet on pages of its own."""

import io
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from voicegm.cards import typesetting
from voicegm.cards.printing import GREY, PAPERS, drawn_picture
from voicegm.games.whatwhat.deck import Card, Deck, Question

_MARGIN, _INDENT, _GAP = 20 * mm, 12 * mm, 4 * mm
_PICTURE = (60 * mm, 45 * mm)
_ROOM_TO_WRITE = 9 * mm


def print_quiz(deck: Deck, title: str, path: Path, paper: Literal["a4", "letter"]) -> None:
    texts = (text(card.questions[0]) + card.topic for card in deck.cards for text in (_asked, _answered))
    typesetting.warn_of_missing_letters([title, *texts])
    canvas = Canvas(output := io.BytesIO(), PAPERS[paper], initialFontName=typesetting.font().fontName)
    canvas.setTitle(title)
    canvas.setViewerPreference("Duplex", "Simplex")
    _Sheet(canvas, PAPERS[paper], is_for_players=True).draw(title, deck, _asked)
    _Sheet(canvas, PAPERS[paper], is_for_players=False).draw(f"{title}: answers", deck, _answered)
    canvas.save()
    path.write_bytes(output.getvalue())


def _asked(question: Question) -> str:
    options = [
        f"{letter}) {option}" for letter, option in zip(question.letters, question.options, strict=False)
    ]
    return "\n".join((question.text, *options)) if options else question.in_full


def _answered(question: Question) -> str:
    letters = dict(zip(question.options, question.letters, strict=False))
    answers = (f"{letters[each]}) {each}" if each in letters else each for each in question.answers)
    return f"{question.text}\nAnswer: {' / '.join(answers)}"


class _Sheet:
    """Draws down the page, and starts another when a question does not fit."""

    def __init__(self, canvas: Canvas, paper: tuple[float, float], *, is_for_players: bool) -> None:
        self._canvas, self._is_for_players = canvas, is_for_players
        self._right, self._top = paper[0] - _MARGIN, paper[1] - _MARGIN
        self._y = self._top

    def draw(self, title: str, deck: Deck, text: Callable[[Question], str]) -> None:
        self._write(title, 20)
        topic = ""
        for number, card in enumerate(deck.cards, 1):
            if card.topic and card.topic != topic:
                self._write(card.topic, 15, room_below=30 * mm)
            topic = card.topic
            if self._is_for_players:
                self._ask(number, card, text(card.questions[0]))
            else:
                self._write(text(card.questions[0]), 10, number)
        self._canvas.showPage()

    def _ask(self, number: int, card: Card, text: str) -> None:
        picture = _PICTURE[1] if card.picture else 0
        line = 0 if card.questions[0].options else _ROOM_TO_WRITE
        self._write(text, 12, number, room_below=picture + line)
        if card.picture:
            self._y -= picture
            corner = (_MARGIN + _INDENT, self._y + _GAP / 2)
            image = drawn_picture(number, card.picture)
            self._canvas.drawImage(image, *corner, *_PICTURE, preserveAspectRatio=True, anchor="sw")
        if line:
            self._y -= line
            self._canvas.setStrokeColor(GREY)
            self._canvas.line(_MARGIN + _INDENT, self._y + _GAP, self._right, self._y + _GAP)

    def _write(self, text: str, size: int, number: int = 0, room_below: float = 0) -> None:
        left = _MARGIN + (_INDENT if number else 0)
        box = (self._right - left, self._top - _MARGIN - room_below)
        for panel in typesetting.fit([text], box, range(size, size + 1)):
            height = (panel.lines[-1].baseline if panel.lines else 0) + _GAP
            if self._y - height - room_below < _MARGIN and self._y < self._top:
                self._canvas.showPage()
                self._y = self._top
            if number:
                self._canvas.setFillColor(typesetting.INK)
                self._canvas.setFont(typesetting.font().fontName, size)
                self._canvas.drawRightString(left - 3 * mm, self._y - size, f"{number}.")
            typesetting.draw_panel(self._canvas, replace(panel, height=height), left, self._y)
            self._y -= height
