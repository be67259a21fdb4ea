"""Yields the rows of what programs export: CSV, a Markdown table, and JSON."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from voicegm.cards.files.tables import END, MAX_COLUMNS, UNCLOSED, Cell, Row, Table, Unreadable, is_blank
from voicegm.core.errors import UserError

MARKDOWN_RULE = re.compile(r"^ *\|? *:?-+:? *\|[ :|-]*-[ :|]*$", re.MULTILINE)
JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{])')

_ASKS = re.compile(r"question(?:.?text)?|q|prompt|clue|front|term|word|statement|riddle", re.IGNORECASE)
_IS_RIGHT = re.compile(r"(?:is.?)?(?:correct|right)", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL)!)")
_QUOTED = '"(?:[^"]|"")*+"'
_CURLED = '[\u201c\u201e]([^\u201c\u201d"\n]*)[\u201d\u201c"]'


def csv_table(path: Path, text: str, delimiter: str) -> Table:
    if "\u201c" in text:
        # A word processor curls the quotation marks round a cell, and its commas would then split it.
        mark = re.escape(delimiter)
        cell = re.compile(rf"(?:^|(?<={mark})) *(?:{_QUOTED}|{_CURLED} *(?={mark}|$))", re.MULTILINE)
        text = cell.sub(lambda found: found[0] if found[1] is None else f'"{found[1]}"', text)
    rows: list[Row] = []
    try:
        for cells in csv.reader(io.StringIO(f"{text}\n{END}"), delimiter=delimiter, skipinitialspace=True):
            rows.append((len(rows) + 1, [_literal(cell) for cell in cells]))
    except csv.Error as error:
        raise UserError(f"{path}, row {len(rows) + 1}: a cell is far too long, or {UNCLOSED}") from error
    return Table(str(path), [row for row in rows if not is_blank(row[1])], delimiter=delimiter)


def markdown_table(path: Path, text: str) -> Table:
    lines = enumerate((line.strip().removeprefix("|") for line in text.split("\n")), 1)
    rows = [(number, re.split(r"(?<!\\)\|", line)) for number, line in lines if re.search(r"\w", line)]
    return Table(str(path), [(at, [cell.replace("\\|", "|") for cell in row]) for at, row in rows], "line")


def _literal(cell: str) -> Cell:
    if _SPREADSHEET_ERROR.fullmatch(cell):
        return Unreadable(f"the {{}} cell shows the error {cell}")
    # Exporters write ="007" to stop a spreadsheet from making a number of it.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def json_table(path: Path, text: str) -> Table:
    """Each key becomes a column."""
    try:
        # Some programs write one object to a line.
        listed = re.sub(r"(?m)(?<=})(?=\s*^{)", ",", text)
        data = json.loads(f"[{listed}]", parse_float=str, parse_int=str)
        items = [dict(_columns("", item)) for item in _questions(data, "")]
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: this JSON is damaged: {error}") from error
    if not items:
        raise UserError(f'{path}: this JSON has no objects with a "question" and an "answer"')
    names = list(dict.fromkeys(name for item in items for name in item))[:MAX_COLUMNS]
    rows: list[Row] = [(at, [item.get(name, "") for name in names]) for at, item in enumerate(items, 1)]
    return Table(str(path), [(0, names), *rows], "item")


def _questions(data: object, topic: str) -> Iterator[dict[str, object]]:
    """The objects that hold a question, however deep. A round's name is their topic."""
    if isinstance(data, list):
        for item in data:
            yield from _questions(item, topic)
    elif isinstance(data, dict) and any(map(_ASKS.fullmatch, data)):
        yield {"topic": topic} | data if topic else data
    elif isinstance(data, dict):
        named = [name for key in ("round", "category", "topic") if isinstance(name := data.get(key), str)]
        yield from _questions([*data.values()], named[0] if named else topic)


def _columns(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and name and (flag := next(filter(_IS_RIGHT.fullmatch, value), None)):
        texts = (text for key, text in value.items() if key not in (flag, "id") and isinstance(text, str))
        kind = "accept" if value[flag] in (True, "true", "1") else "wrong"
        yield f"{kind} {name.rpartition(' ')[2]}", next(texts, "")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _columns(f"{name} {key}".strip(), each)
    elif isinstance(value, list):
        for place, each in enumerate(value[:MAX_COLUMNS], 1):
            yield from _columns(f"{name} {place}", each)
    elif value is not None:
        yield name, str(value)
