"""Reads a deck from an Excel workbook: its first sheet of cards, and any sheets of categories."""

import datetime
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from voicegm.cards import columns, tables
from voicegm.cards.columns import MAX_COLUMNS, Cell, Row, Unreadable
from voicegm.cards.entries import Entry, Problem
from voicegm.core.errors import UserError
from voicegm.store.text import megabytes

MAX_UNPACKED_BYTES = 40_000_000
_EXCEL_ROWS = 1_048_576
_MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_NO_RESULT = Unreadable("is a formula with no saved result. Open the file in a spreadsheet and save it again")


def read_xlsx(path: Path, data: bytes) -> Iterator[Entry | Problem]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            _check_archive(path, zipped)
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(
                    io.BytesIO(data), read_only=True, data_only=True, keep_links=False
                )
            yield from _read_book(path, book, zipped)
    except UserError:
        raise
    except Exception as error:  # On a damaged file, openpyxl lets through whatever its parsers raise.
        raise UserError(
            f"{path}: this workbook is damaged. Open it in a spreadsheet and save it again"
        ) from error


def _check_archive(path: Path, zipped: zipfile.ZipFile) -> None:
    if not any(name.startswith("xl/") for name in zipped.namelist()):
        raise UserError(f"{path}: this is not an Excel workbook. Save it as .xlsx, .csv or plain text")
    if (size := sum(member.file_size for member in zipped.infolist())) > MAX_UNPACKED_BYTES:
        raise UserError(
            f"{path}: it unpacks to {megabytes(size)}, and the limit is {megabytes(MAX_UNPACKED_BYTES)}"
        )


def _read_book(path: Path, book: Any, zipped: zipfile.ZipFile) -> Iterator[Entry | Problem]:
    # Read-only mode is the quick one, but tells nothing of merged cells or missing results.
    visible = [
        (one, zipped.read(one._worksheet_path)) for one in book.worksheets if one.sheet_state == "visible"
    ]
    sheets = [(*one, header) for one in visible if (header := tables.find_header(path, _rows(*one)))]
    sheets = sheets or [(*one, header) for one in visible if (header := tables.guess_header(_rows(*one)))]
    of_cards = [(sheet, header) for sheet, _, header in sheets if not header.only_categories]
    if not of_cards:
        raise UserError(f"{path}: no header was found. {tables.NO_HEADER}")
    chosen = min(of_cards, key=lambda found: (len(found[1].missing), found[1].quiz))[0]
    for sheet, source, header in sheets:
        place = f'{path}, sheet "{sheet.title}"' if len(book.worksheets) > 1 else str(path)
        if sheet is chosen or header.only_categories:
            yield from tables.read_rows(place, header, _rows(sheet, source))
        elif not header.missing:
            yield Problem(place, f'these cards are left out: only sheet "{chosen.title}" is read', "warning")


def _rows(sheet: Any, source: bytes) -> Iterator[Row]:
    merges, uncalculated = _merges(source), _uncalculated(source)
    carried: dict[int, tuple[int, Cell]] = {}
    sheet.reset_dimensions()  # Some writers record a wrong size.
    for number, raw in enumerate(itertools.islice(sheet.iter_rows(), _EXCEL_ROWS), 1):
        if not raw:
            continue
        cells = [_cell(cell) for cell in raw[:MAX_COLUMNS]]
        for column in uncalculated.get(number, ()):
            _put(cells, column, _NO_RESULT)
        if columns.is_blank(cells):
            continue
        for column, last_row in merges.get(number, ()):
            if column < len(cells):
                carried[column] = last_row, cells[column]
        for column, (last_row, value) in carried.items():
            if number <= last_row:
                _put(cells, column, value)
        yield number, cells


def _put(cells: list[Cell], column: int, value: Cell) -> None:
    if column < MAX_COLUMNS:
        cells.extend([""] * (column + 1 - len(cells)))
        cells[column] = value


def _merges(source: bytes) -> dict[int, list[tuple[int, int]]]:
    """By first row: the column and last row of each merged block."""
    merges = defaultdict(list)
    for reference in _MERGE.findall(source):
        column, first_row, _, last_row = range_boundaries(reference.decode())
        merges[first_row].append((column - 1, last_row))
    return merges


def _uncalculated(source: bytes) -> dict[int, list[int]]:
    """By row: the columns of formulas that a script wrote and no spreadsheet has worked out."""
    cells = defaultdict(list)
    for reference in _UNCALCULATED.findall(source):
        row, column = coordinate_to_tuple(reference.decode())
        cells[row].append(column - 1)
    return cells


def _cell(cell: Any) -> Cell:
    match cell.value:
        case None:
            return ""
        case str(text) if cell.data_type == "e":
            return Unreadable(f"shows the error {text}")
        case str(text):
            whole = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return unicodedata.normalize("NFC", whole)
        case bool(truth):
            return str(truth).lower()
        case datetime.date() | datetime.time() | datetime.timedelta():
            return Unreadable("has been turned into a date or time. Format it as text and type it again")
        case float(number) | int(number) if "%" in cell.number_format:
            return f"{number * 100:.13g}%"
        case float(number) if "?/" in cell.number_format:
            whole_part, rest = divmod(Fraction(abs(number)).limit_denominator(1000), 1)
            return "-" * (number < 0) + (" ".join(str(part) for part in (whole_part, rest) if part) or "0")
        case float(number):
            return f"{number:.15g}"
    return str(cell.value)
