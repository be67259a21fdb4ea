"""Writes a small deck to start from."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from voicegm.cards.entries import FORMAT
from voicegm.core.deck import Card, Deck, Question
from voicegm.core.errors import UserError
from voicegm.store.disk import cause

STARTER = Deck(
    (
        Card(
            "Circus",
            "An elephant rides a purple bicycle and juggles three bananas.",
            (
                Question("Who is riding?", "animal", ("elephant",)),
                Question("What is the elephant riding?", "vehicle", ("bicycle", "bike")),
                Question("What colour is the bicycle?", "colour", ("purple",)),
                Question("What is the elephant juggling?", "fruit", ("banana",)),
                Question("What is the bicycle eating?", "food", ()),
            ),
        ),
        Card(
            "Castle",
            "A penguin in pyjamas plays the trumpet for a dragon, on a castle's drawbridge.",
            (
                Question("Who is making music?", "animal", ("penguin",)),
                Question("What is the penguin playing?", "instrument", ("trumpet",)),
                Question("What is the penguin wearing?", "clothing", ("pyjamas",)),
                Question("Which part of the castle are they on?", "castle part", ("drawbridge",)),
                Question("What is the giraffe driving?", "vehicle", ()),
            ),
        ),
    ),
    {"castle part": ("drawbridge", "tower", "dungeon", "moat", "gate", "wall", "courtyard")},
)

_COLUMN_WIDTHS = {
    "card": 12,
    "description": 50,
    "question": 40,
    "category": 14,
    "answers": 20,
    "picture": 14,
    "members": 50,
}
_TEXT_HELP = f"""\
# voicegm deck format {FORMAT}
# A question is followed by its category in brackets, then its right answers with | between them.
# A nonsense question has no answers. To show a picture, add a line such as "Picture: circus.png".
# Lines that start with # are notes."""


def write_starter(path: Path) -> None:
    if not (render := _RENDERERS.get(path.suffix.lower())):
        raise UserError(f"{path}: a deck's name must end in one of {', '.join(_RENDERERS)}")
    data = render(STARTER)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        fault = "it exists already, and has been left as it is" if path.exists() else cause(error).lower()
        raise UserError(f"Could not write {path}: {fault}.") from error


def as_text(deck: Deck) -> bytes:
    blocks = [_TEXT_HELP]
    for card in deck.cards:
        questions = (
            f"{one.text} ({one.category}) {' | '.join(one.answers)}".rstrip() for one in card.questions
        )
        blocks.append("\n".join((f"Card: {card.name}", f"Description: {card.description}", *questions)))
    blocks += (f"Category {name}: {' | '.join(members)}" for name, members in deck.categories.items())
    return ("\n\n".join(blocks) + "\n").encode()


def as_csv(deck: Deck, delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(_rows(deck))
    return text.getvalue().encode()


def as_xlsx(deck: Deck) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Cards", "A2"
    for row in _rows(deck):
        sheet.append(row)
    for cells, width in zip(sheet.columns, _COLUMN_WIDTHS.values(), strict=True):
        sheet.column_dimensions[cells[0].column_letter].width = width
        cells[0].font = Font(bold=True)
        for cell in cells:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    book.save(data := io.BytesIO())
    return data.getvalue()


def _rows(deck: Deck) -> Iterator[list[str]]:
    """A category's members stand beside its first question, so that every row is a question."""
    yield list(_COLUMN_WIDTHS)
    unwritten = dict(deck.categories)
    for card in deck.cards:
        for one in card.questions:
            members = " | ".join(unwritten.pop(one.category, ()))
            yield [card.name, card.description, one.text, one.category, " | ".join(one.answers), "", members]


_RENDERERS: Mapping[str, Callable[[Deck], bytes]] = {
    ".txt": as_text,
    ".csv": as_csv,
    ".tsv": lambda deck: as_csv(deck, "\t"),
    ".xlsx": as_xlsx,
}
