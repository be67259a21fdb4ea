"""Writes a deck as a spreadsheet, and a small deck to start from."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from voicegm.cards.reading import read_deck
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Deck
from voicegm.store.disk import cause

STARTER = Path(__file__).with_name("starter.txt")


def write_starter(path: Path) -> None:
    if (suffix := path.suffix.lower()) not in (".txt", ".csv", ".tsv", ".xlsx"):
        raise UserError(f"{path}: a deck's name must end in one of .txt, .csv, .tsv, .xlsx")
    data = STARTER.read_bytes() if suffix == ".txt" else as_sheet(card_rows(read_deck(STARTER)), suffix)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        fault = "it exists already, and has been left as it is" if path.exists() else cause(error).lower()
        raise UserError(f"Could not write {path}: {fault}.") from error


def card_rows(deck: Deck) -> Iterator[Sequence[str]]:
    """A category's members stand beside its first question, so that every row is a question."""
    yield "card", "description", "question", "category", "answers", "picture", "members"
    unwritten = dict(deck.categories)
    for card in deck.cards:
        for one in card.questions:
            members = " | ".join(unwritten.pop(one.category, ()))
            yield card.name, card.description, one.text, one.category, " | ".join(one.answers), "", members


def as_sheet(rows: Iterable[Sequence[str]], suffix: str) -> bytes:
    """In a workbook every cell is marked as text, so that no spreadsheet makes a formula or a date of it."""
    if suffix != ".xlsx":
        csv.writer(text := io.StringIO(), delimiter="\t" if suffix == ".tsv" else ",").writerows(rows)
        return text.getvalue().encode()
    from openpyxl import Workbook
    from openpyxl.styles import Alignment

    sheet = (book := Workbook()).active
    for row in rows:
        sheet.append(row)
    for cells in sheet.columns:
        width = max(len(cell.value or "") for cell in cells)
        sheet.column_dimensions[cells[0].column_letter].width = min(max(width, 12), 50) + 2
        for cell in cells:
            cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    book.save(data := io.BytesIO())
    return data.getvalue()
