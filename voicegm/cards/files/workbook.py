"""Yields the rows of each visible sheet of an Excel workbook."""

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

from voicegm.cards.files.tables import MAX_COLUMNS, MAX_ROWS, Cell, Row, Table, Unreadable, is_blank
from voicegm.core.errors import UserError
from voicegm.store.text import megabytes

MAX_UNPACKED_BYTES = 40_000_000
_EXCEL_ROWS = 1_048_576
_MERGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_NO_RESULT = Unreadable("the {} cell is a formula with no saved result. Save the file again in a spreadsheet")


def sheet_tables(path: Path, data: bytes) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped, warnings.catch_warnings(action="ignore"):
            if not any(name.startswith("xl/") for name in zipped.namelist()):
                raise UserError(f"{path}: this is not an Excel workbook. Save it as .xlsx, .csv or text")
            if (size := sum(member.file_size for member in zipped.infolist())) > MAX_UNPACKED_BYTES:
                limit = megabytes(MAX_UNPACKED_BYTES)
                raise UserError(f"{path}: it unpacks to {megabytes(size)}, and the limit is {limit}")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            # Read-only mode is the quick one, but tells nothing of merged cells or missing results.
            return [
                Table(
                    f'{path}, sheet "{sheet.title}"' if len(book.worksheets) > 1 else str(path),
                    list(itertools.islice(_rows(sheet, zipped.read(sheet._worksheet_path)), MAX_ROWS + 2)),
                )
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except UserError:
        raise
    except Exception as error:  # On a damaged file, openpyxl lets through whatever its parsers raise.
        advice = "Open it in a spreadsheet and save it again"
        raise UserError(f"{path}: this workbook is damaged. {advice}") from error


def _rows(sheet: Any, source: bytes) -> Iterator[Row]:
    merges, uncalculated = defaultdict(list), defaultdict(list)
    for reference in _MERGE.findall(source):
        column, first_row, _, last_row = range_boundaries(reference.decode())
        merges[first_row].append((column - 1, last_row))
    for reference in _UNCALCULATED.findall(source):
        row, column = coordinate_to_tuple(reference.decode())
        uncalculated[row].append(column - 1)
    carried: dict[int, tuple[int, Cell]] = {}
    sheet.reset_dimensions()  # Some writers record a wrong size.
    for number, raw in enumerate(itertools.islice(sheet.iter_rows(), _EXCEL_ROWS), 1):
        cells = dict(enumerate(map(_cell, raw[:MAX_COLUMNS])))
        cells |= dict.fromkeys(uncalculated.get(number, ()), _NO_RESULT)
        if not is_blank([*cells.values()]):
            carried |= {column: (last, cells.get(column, "")) for column, last in merges.get(number, ())}
            cells |= {column: value for column, (last, value) in carried.items() if number <= last}
            yield number, [cells.get(column, "") for column in range(min(max(cells) + 1, MAX_COLUMNS))]


def _cell(cell: Any) -> Cell:
    match cell.value:
        case None:
            return ""
        case str(text) if cell.data_type == "e":
            return Unreadable(f"the {{}} cell shows the error {text}")
        case str(text):
            whole = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return unicodedata.normalize("NFC", whole)
        case bool(truth):
            return str(truth).lower()
        case datetime.date() | datetime.time() | datetime.timedelta():
            return Unreadable("the {} cell has been turned into a date or time. Retype it as text")
        case float(number) | int(number) if "%" in cell.number_format:
            return f"{number * 100:.13g}%"
        case float(number) if "?/" in cell.number_format:
            whole_part, rest = divmod(Fraction(abs(number)).limit_denominator(1000), 1)
            return "-" * (number < 0) + (" ".join(str(part) for part in (whole_part, rest) if part) or "0")
        case float(number):
            return f"{number:.15g}"
    return str(cell.value)
