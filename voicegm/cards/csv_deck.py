"""Reads a deck from CSV, whichever mark stands between its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from voicegm.cards import columns, quiz_columns, tables
from voicegm.cards.columns import Cell, Header, Row, Unreadable
from voicegm.cards.entries import Entry, Problem
from voicegm.core.errors import UserError

_DELIMITERS = ",;\t|"
_HEAD_CHARACTERS = 100_000
"""Enough to hold the header."""
_SWALLOWED_CELLS = 3
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!)")
_UNCLOSED = "a quotation mark opens a cell here and is never closed"
_QUOTED = '"(?:[^"]|"")*+"'
_CURLED = '[\u201c\u201e]([^\u201c\u201d"\n]*)[\u201d\u201c"]'
_END = "\0"
"""A line added after the last. If it comes back inside a cell, that cell's quotation was left open."""


def read_csv(path: Path, text: str) -> Iterator[Entry | Problem]:
    delimiter, header = _layout(path, text)
    text = _straightened(text, delimiter)
    faults: list[Problem] = []
    rows = _sound_rows(path, _rows(path, f"{text}\n{_END}", delimiter), header, delimiter, faults)
    for item in tables.read_rows(str(path), header, rows):
        yield from faults
        faults.clear()
        yield item
    yield from faults


def _layout(path: Path, text: str) -> tuple[str, Header]:
    """The delimiter is the one that reveals a header. Excel's "sep=" line may offer another."""
    declared = re.match(r'"?sep=([^\n"])', text, re.IGNORECASE)
    delimiters = (declared[1].strip() if declared else "") + _DELIMITERS
    headers = (
        (mark, tables.find_header(path, _rows(path, text[:_HEAD_CHARACTERS], mark))) for mark in delimiters
    )
    found = [(mark, header) for mark, header in headers if header]
    if found:
        return max(found, key=lambda layout: (not layout[1].missing, len(layout[1].known)))
    # With no header to go by, the semicolon of "&amp;" would pass for a delimiter.
    head = re.sub(r"&#?\w+;", "e", text[:_HEAD_CHARACTERS])
    for mark in "\t;,|":
        if header := tables.guess_header(_rows(path, head, mark)):
            return mark, header
    raise UserError(
        f'{path}: no header was found. {tables.NO_HEADER}. A text deck starts each card with "Card:". '
        "`voicegm deck new` writes an example"
    )


def _straightened(text: str, delimiter: str) -> str:
    """A word processor curls the quotation marks round a cell, and its commas would then split it."""
    mark = re.escape(delimiter)
    cell = rf"(?:^|(?<={mark})) *(?:{_QUOTED}|{_CURLED} *(?={mark}|$))"
    if "\u201c" not in text:
        return text
    return re.sub(
        cell, lambda found: found[0] if found[1] is None else f'"{found[1]}"', text, flags=re.MULTILINE
    )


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
        if number <= header.number or (quiz_columns.is_note if header.quiz else columns.is_comment)(cells):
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
