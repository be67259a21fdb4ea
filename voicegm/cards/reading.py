"""Reads a user's deck, from a text file, CSV or an Excel workbook."""

from collections.abc import Iterator
from pathlib import Path

from voicegm.cards.building import Builder, Reading
from voicegm.cards.csv_deck import read_csv
from voicegm.cards.entries import (
    MAX_ERRORS,
    MAX_FILE_BYTES,
    MAX_ROWS,
    Entry,
    Problem,
    within,
)
from voicegm.cards.reporting import grouped
from voicegm.cards.text_deck import is_text_deck, read_text
from voicegm.core.deck import Deck
from voicegm.core.errors import UserError
from voicegm.store.text import decode, read_limited

_ZIP = b"PK\x03\x04"
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "this is an old Office file, or one with a password. Save it as .xlsx or .csv",
    b"{\\rtf": "this is rich text. Save it as plain text",
    b'{"': "this is JSON. A deck is a text file, .csv or .xlsx",
    b"%PDF": "this is a PDF. A deck is a text file, .csv or .xlsx",
}


def read_deck(path: Path) -> Deck:
    reading = read_with_problems(path)
    if reading.errors:
        raise UserError("\n".join(grouped(reading.errors)))
    return reading.deck


def read_with_problems(path: Path) -> Reading:
    """Raises UserError only for a fault of the whole file."""
    return read_bytes(path, read_limited(path, MAX_FILE_BYTES))


def read_bytes(path: Path, data: bytes) -> Reading:
    builder = Builder(path)
    for count, item in enumerate(_entries(path, data), 1):
        within(path, count, MAX_ROWS, "rows")
        builder.add(item)
        if len(builder.errors) >= MAX_ERRORS:
            return Reading(Deck(), (*builder.errors, Problem(str(path), "the rest was not read")))
    return builder.finish()


def _entries(path: Path, data: bytes) -> Iterator[Entry | Problem]:
    """Goes by content, as extensions mislead: Excel calls a sheet with tabs ".txt"."""
    if data.startswith(_ZIP):
        from voicegm.cards.xlsx_deck import read_xlsx

        return read_xlsx(path, data)
    for start, advice in _FOREIGN.items():
        if data.startswith(start):
            raise UserError(f"{path}: {advice}")
    # A spreadsheet may export a million empty rows after the last one that is used.
    text = decode(path, data).rstrip(",;\t \n")
    if not text:
        raise UserError(f"{path}: the file is empty")
    within(path, text.count("\n"), MAX_ROWS, "rows")
    as_text = path.suffix.lower() not in (".csv", ".tsv") and is_text_deck(text)
    return read_text(path, text) if as_text else read_csv(path, text)
