"""Turns a sheet's rows into entries, by finding its header and what each column holds."""

import difflib
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from voicegm.cards.entries import Entry, Problem, is_format_mark, tidy

HEADER_WITHIN = 50
"""Rows that are not blank. Titles and notes may stand above the header."""
MAX_COLUMNS = 64
EXPECTED = "card, description, question, category, answers"

_THE_COLUMNS = f"The columns are: {EXPECTED}. A plain quiz has only question and answer"
_HEADINGS = {
    "card": ("card", "card name", "card number", "card no", "card id"),
    "description": ("description", "scene"),
    "picture": ("picture", "image", "photo"),
    "question": ("question",),
    "category": ("category", "categories"),
    "answers": ("answer", "right answer", "correct answer"),
    "members": ("member",),
}
_FIELDS = {form: name for name, forms in _HEADINGS.items() for one in forms for form in (one, f"{one}s")}
_LISTS = ("answers", "members")
_LONGEST_HEADING = 100


@dataclass(frozen=True)
class Unreadable:
    """A cell that holds no usable text."""

    cause: str


Cell = str | Unreadable
Row = tuple[int, Sequence[Cell]]
"""With its number, as a spreadsheet shows it."""


@dataclass(frozen=True)
class Header:
    number: int
    cells: Sequence[Cell]
    fields: tuple[str, ...]
    """Each column's field of `Entry`; empty for a column that is none of ours."""
    quiz: bool = False
    """Its fields are then those of `quiz_columns`."""
    guessed: bool = False
    """No row names the columns, so `number` is that of the row before the first."""

    @property
    def known(self) -> set[str]:
        return set(self.fields) - {""}

    @property
    def only_categories(self) -> bool:
        return self.known == {"category", "members"}

    @property
    def missing(self) -> list[str]:
        needed = ["question", "category", "answers"] + ([] if "picture" in self.known else ["description"])
        return (
            [] if self.only_categories or self.quiz else [name for name in needed if name not in self.known]
        )

    @property
    def misspelt(self) -> dict[str, str]:
        """By field, the headings that are nearly its name."""
        unknown = (cell for cell, name in zip(self.cells, self.fields, strict=False) if not name)
        near = (
            (cell, difflib.get_close_matches(heading(cell), _FIELDS, n=1, cutoff=0.8)) for cell in unknown
        )
        return {_FIELDS[names[0]]: tidy(str(cell)) for cell, names in near if names}

    @property
    def is_meant_for_scenes(self) -> bool:
        """Whether it lacks a column by mistake, and is no plain quiz."""
        meant = self.known | set(self.misspelt)
        return "description" in meant or ("category" in meant and bool(meant & {"card", "picture"}))


def is_blank(cells: Sequence[Cell]) -> bool:
    return not any(isinstance(cell, Unreadable) or tidy(cell) for cell in filter(None, cells))


def find_header(path: Path, rows: Iterable[Row]) -> Header | None:
    """The first complete header, or else the nearest thing to one."""
    nearest = None
    for number, cells in itertools.islice(rows, HEADER_WITHIN):
        if any(isinstance(cell, str) and is_format_mark(path, cell) for cell in cells[:MAX_COLUMNS]):
            continue
        header = Header(number, cells, tuple(map(_field, cells[:MAX_COLUMNS])))
        if not header.missing:
            return header
        if len(header.known) > (len(nearest.known) if nearest else 1):
            nearest = header
    return nearest


def read_rows(place: str, header: Header, rows: Iterable[Row]) -> Iterator[Entry | Problem]:
    faults = list(_header_problems(f"{place}, row {header.number}", header))
    yield from faults
    if any(fault.severity == "error" for fault in faults):
        return
    for number, cells in rows:
        if number > header.number and not is_comment(cells) and not _repeats(header, cells):
            yield _entry(f"{place}, row {number}", header, cells)


def is_comment(cells: Sequence[Cell]) -> bool:
    """ "# To do" is one, but not a card called "#1" or "# 1"."""
    first = cells[0]
    return isinstance(first, str) and re.match(r"\s*#\s*[^\d\s]", first) is not None and is_blank(cells[2:])


def _repeats(header: Header, cells: Sequence[Cell]) -> bool:
    named = [(name, cell) for name, cell in zip(header.fields, cells, strict=False) if name]
    return len(named) > 1 and all(_field(cell) == name for name, cell in named)


def heading(cell: Cell) -> str:
    """Without case, punctuation, numbering ("Answer 2") and remarks in brackets."""
    text = tidy(cell[:_LONGEST_HEADING]).lower() if isinstance(cell, str) else ""
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)|\[.*\]", "", text)))


def _field(cell: Cell) -> str:
    # "Question #" numbers the questions, and does not hold them.
    name = _FIELDS.get(heading(cell), "")
    return "" if name == "question" and str(cell).rstrip().endswith("#") else name


def _header_problems(place: str, header: Header) -> Iterator[Problem]:
    misspelt = header.misspelt
    for name in header.missing:
        advice = f'Is "{misspelt[name]}" misspelt?' if name in misspelt else _THE_COLUMNS
        yield Problem(place, f'there is no column "{name}". {advice}')
    for name, written in misspelt.items():
        if name not in header.known and name not in header.missing:
            yield Problem(place, f'the column "{written}" is ignored. Did you mean "{name}"?', "warning")
    for name in sorted(header.known - set(_LISTS)):
        if header.fields.count(name) > 1:
            yield Problem(place, f'there are two columns for "{name}"')


def _entry(place: str, header: Header, cells: Sequence[Cell]) -> Entry | Problem:
    values: dict[str, str] = {}
    for name, cell in zip(header.fields, cells, strict=False):
        if name and isinstance(cell, Unreadable):
            return Problem(place, f"the {name} cell {cell.cause}")
        if name and isinstance(cell, str) and tidy(cell):
            text = cell.strip() if name in _LISTS else tidy(cell)
            values[name] = f"{values[name]}|{text}" if name in values else text
    return Entry(place, **values, quiz=False)
