"""Reads a deck from CSV, whichever mark stands between its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from voicegm.cards import columns
from voicegm.cards.columns import Cell, Header, Row, Unreadable
from voicegm.cards.entries import Entry, Problem
from voicegm.core.errors import UserError

_DELIMITERS = ",;\t|"
_HEAD_CHARACTERS = 100_000
"""Enough to hold the header."""
_SWALLOWED_CELLS = 3
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!)")
_UNCLOSED = "a quotation mark opens a cell here and is never closed"
_END = "\0"
"""A line added after the last. If it comes back inside a cell, that cell's quotation was left open."""


def read_csv(path: Path, text: str) -> Iterator[Entry | Problem]:
    delimiter, header = _layout(path, text)
    faults: list[Problem] = []
    rows = _sound_rows(path, _rows(path, f"{text}\n{_END}", delimiter), header, delimiter, faults)
    for item in columns.read_rows(str(path), header, rows):
        yield from faults
        faults.clear()
        yield item
    yield from faults


def _layout(path: Path, text: str) -> tuple[str, Header]:
    """The delimiter is the one that reveals a header. Excel's "sep=" line may offer another."""
    declared = re.match(r'"?sep=([^\n"])', text, re.IGNORECASE)
    delimiters = (declared[1].strip() if declared else "") + _DELIMITERS
    headers = (
        (mark, columns.find_header(path, _rows(path, text[:_HEAD_CHARACTERS], mark))) for mark in delimiters
    )
    found = [(mark, header) for mark, header in headers if header]
    if not found:
        raise UserError(
            f"{path}: no header was found. A sheet needs a row that names the columns {columns.EXPECTED}; "
            'a text deck starts each card with "Card:". `voicegm deck new` writes an example'
        )
    return max(found, key=lambda layout: len(layout[1].known))


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
        ):
            if cells and not columns.is_blank(cells):
                yield number, [_literal(cell) for cell in cells]
    except csv.Error as error:
        raise UserError(f"{path}, row {number + 1}: a cell is far too long, or {_UNCLOSED}") from error


def _literal(cell: str) -> Cell:
    if _SPREADSHEET_ERROR.fullmatch(cell):
        return Unreadable(f"shows the error {cell}")
    # Exporters write ="007" to stop a spreadsheet from making a number of it.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _sound_rows(
    path: Path, rows: Iterable[Row], header: Header, delimiter: str, faults: list[Problem]
) -> Iterator[Row]:
    """A row whose cells have slipped would be misread, so it goes to `faults` instead."""
    for number, cells in rows:
        if number <= header.number or columns.is_comment(cells):
            continue
        if any(_has_swallowed_rows(str(cell), delimiter) for cell in cells):
            cause = _UNCLOSED
        elif not columns.is_blank(cells[len(header.cells) :]):
            cause = (
                f"there are {len(cells)} cells, and the header has {len(header.cells)}. Put quotation marks "
                f"round text with {delimiter!r} in it, and | between answers"
            )
        else:
            yield number, cells
            continue
        faults.append(Problem(f"{path}, row {number}", cause))


def _has_swallowed_rows(cell: str, delimiter: str) -> bool:
    first, newline, _ = cell.partition("\n")
    return _END in cell or (bool(newline) and first.count(delimiter) >= _SWALLOWED_CELLS and "?" in first)
