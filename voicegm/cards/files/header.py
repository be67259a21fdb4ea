"""Finds what each column of a table holds, and reads its rows by those names."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from voicegm.cards.files import tables
from voicegm.cards.files.tables import MAX_COLUMNS, MAX_TEXT, Cell, Row, Table, Unreadable, is_blank, tidy
from voicegm.core.errors import UserError
from voicegm.core.wordings import load_wordings

_HEADER_WITHIN = 50
_MOSTLY = 0.8
_ASKS = r".*\?"
_ANKI_COLUMN = re.compile(r"#(guid|notetype|deck|tags) column:(\d{1,2})")
_OPTION_LABEL = re.compile(r"\d|(?<![a-z])[a-h]\b|[A-H]\b")
_QUIZ_FIELDS = load_wordings(Path(__file__).with_name("headings.toml"))
_CARD_FIELDS = {name: name for name in ("card", "description", "picture", "question", "category")} | {
    "card name": "card", "card number": "card", "card no": "card", "card id": "card", "scene": "description",
    "image": "picture", "photo": "picture", "categories": "category", "member": "members",
    "answer": "answers", "right answer": "answers", "correct answer": "answers",
}  # fmt: skip
_OF_CARDS = {"card", "category", "picture", "description"}
_NO_HEADER = "there is no header, so this row is the first question. Name the columns if it is none"


@dataclass(frozen=True)
class Header:
    number: int
    cells: Sequence[Cell]
    fields: tuple[str, ...]
    """What each column holds. It is empty for a column that is not read."""
    kind: Literal["cards", "quiz", "saved quiz"]
    guess: str = ""
    """What was assumed, where no row names the columns."""

    @property
    def known(self) -> set[str]:
        return set(self.fields) - {""}

    @property
    def only_categories(self) -> bool:
        return self.known == {"category", "members"}

    @property
    def missing(self) -> list[str]:
        needed = ["question", "category", "answers"] + ([] if "picture" in self.known else ["description"])
        is_whole = self.only_categories or self.kind != "cards"
        return [name for name in needed if name not in self.known and not is_whole]

    @property
    def misspelt(self) -> dict[str, str]:
        """By field, the headings that are nearly its name."""
        near = {cell: difflib.get_close_matches(_heading(cell), _CARD_FIELDS, 1, 0.8) for cell in self.of("")}
        return {_CARD_FIELDS[names[0]]: tidy(cell) for cell, names in near.items() if names}

    def of(self, name: str) -> list[str]:
        """The headings of the columns that hold a field."""
        return [str(cell) for cell, field in zip(self.cells, self.fields, strict=False) if field == name]


@dataclass(frozen=True)
class Record:
    place: str
    cells: dict[str, list[str]]
    """By the field that they hold."""
    fault: str


def named_header(table: Table) -> Header | None:
    """A complete header of picture cards, or else a quiz's, or else the nearest thing to the first."""
    cards = quiz = None
    is_saved = False
    for number, cells in table.rows[: 1 if table.is_made_up else _HEADER_WITHIN]:
        if not quiz and any(marks := [tables.format_mark(table.place, cell) for cell in cells[:MAX_COLUMNS]]):
            is_saved = "quiz" in marks
        header = Header(number, cells, tuple(map(_card_field, cells[:MAX_COLUMNS])), "cards")
        if not header.missing:
            return header
        cards = header if len(header.known) > (len(cards.known) if cards else 1) else cards
        header = replace(header, fields=_quiz_fields(cells), kind="saved quiz" if is_saved else "quiz")
        if not quiz and header.known & {"question", "term"} and header.known & {"answers", "also"}:
            quiz = header
    # A sheet of cards that lacks a column by mistake must not be played as a quiz.
    meant = cards.known | set(cards.misspelt) if cards else set()
    is_for_cards = len(meant & _OF_CARDS) > 1 and meant & {"card", "category"}
    return cards if not quiz or (is_for_cards and not quiz.known & {"wrong", "options"}) else quiz


def guessed_header(table: Table) -> Header | None:
    """Flash-card apps export a front and a back with no header. Anki says where its other columns are."""
    notes = "\n".join(str(cells[0]) for _, cells in table.rows[:_HEADER_WITHIN] if _is_note(cells))
    from_anki = re.search("(?m)^#(?:separator|html):", notes)
    fields = {int(at) - 1: "topic" if name == "deck" else "" for name, at in _ANKI_COLUMN.findall(notes)}
    rows = [row for row in table.rows[:_HEADER_WITHIN] if not _is_note(row[1])]
    while rows and is_blank(rows[0][1][1:]) and not _round(rows[0][1]):  # A title.
        del rows[0]
    top, rows = rows[:1], [row for row in rows if not _round(row[1])]
    used = [at for at in range(MAX_COLUMNS) if at not in fields and _share(rows, at) > 1 - _MOSTLY]
    if used[2:] and not from_anki and _share(rows[1:] or rows, used[0], r"(?i)q?\d+[.)]?") >= _MOSTLY:
        del used[0]  # It numbers the questions.
    if len(used) < 2:
        return None
    (number, first), width = rows[0], MAX_COLUMNS if from_anki else used[-1] + 1
    front, back = sorted(used[:2], key=lambda place: -_share(rows, place, _ASKS))
    is_headed = _share(rows[1:], front, _ASKS) >= _MOSTLY and _share(rows[:1], front, "[^? ]+(?: [^? ]+)?")
    is_paired = all(_share(rows, at) >= _MOSTLY for at in used) and (rows[1:] or _share(rows, front, _ASKS))
    if is_headed and "answers" in (named := _quiz_fields(first)):
        fields = dict(enumerate(named)) | {front: "question"}
    elif used[3:] and _share(rows, used[-1], "[A-Ha-h]") >= _MOSTLY and not from_anki:
        fields = dict.fromkeys(used, "options") | {used[0]: "question", used[-1]: "answers"}
    elif from_anki or (is_paired and not used[2:]):
        fields |= {front: "term", back: "answers"}
    else:
        return None
    names = tuple(fields.get(place, "") for place in range(width))
    if is_headed:
        return Header(number, first, names, "quiz", "this row is taken for the headings, and is not asked")
    return Header(top[0][0] - 1, ("",) * width, names, "quiz", "" if from_anki else _NO_HEADER)


def records(table: Table, header: Header) -> Iterator[Record]:
    # "Option A" comes before "Option B", wherever their columns stand.
    labels = [_OPTION_LABEL.findall(str(cell))[:1] for cell in header.cells]
    columns = [(at, name) for at, name in enumerate(header.fields) if name]
    columns.sort(key=lambda column: "".join(labels[column[0]]).lower() if column[1] == "options" else "")
    for number, cells in table.rows:
        if number <= header.number or (not table.is_made_up and _is_skipped(header, cells)):
            continue
        place, mark, faults = table.place_of(number), table.delimiter, []
        if mark and any(_has_swallowed_rows(str(cell), mark) for cell in cells):
            raise UserError(f"{place}: {tables.UNCLOSED}")
        if mark and not is_blank(cells[len(header.cells) :]):
            advice = f"Put quotation marks round text with {mark!r} in it, and | between answers"
            faults.append(f"there are {len(cells)} cells, and the header has {len(header.cells)}. {advice}")
        if header.kind == "quiz" and (heading := _round(cells)):
            yield Record(place, {"topic": [heading]}, "")
            continue
        found: dict[str, list[str]] = {}
        for at, name in columns:
            cell = cells[at] if at < len(cells) else ""
            if isinstance(cell, Unreadable):
                faults.append(cell.cause.replace("{}", name))
            # Markup may make a cell far longer than its text, which is measured later.
            elif len(cell) > 10 * MAX_TEXT and (fault := tables.too_long(**{name: cell})):
                faults.append(fault)
                cell = cell[:MAX_TEXT]
            found.setdefault(name, []).append(cell if isinstance(cell, str) else "")
        yield Record(place, found, faults[0] if faults else "")


def _share(rows: Sequence[Row], place: int, pattern: str = ".+") -> float:
    """Of the rows, how many have a cell in this place that fits the pattern."""
    fitting = [cells for _, cells in rows if cells[place:] and re.fullmatch(pattern, tidy(str(cells[place])))]
    return len(fitting) / max(len(rows), 1)


def _is_skipped(header: Header, cells: Sequence[Cell]) -> bool:
    """A note such as "# To do", or the header over again. A card may be called "#1"."""
    if header.kind != "cards":
        return _is_note(cells) or (header.kind == "quiz" and list(cells) == list(header.cells))
    named = [(name, cell) for name, cell in zip(header.fields, cells, strict=False) if name]
    is_note = re.match(r"\s*#\s*[^\d\s]", str(cells[0])) and is_blank(cells[2:])
    return bool(is_note) or (len(named) > 1 and all(_card_field(cell) == name for name, cell in named))


def _round(cells: Sequence[Cell]) -> str:
    """The heading of a round, if that is all that a row holds."""
    first, *others = [tidy(str(cell)) for cell in cells if not is_blank([cell])] or [""]
    is_heading = tables.ROUND.fullmatch(first) or re.fullmatch(r"[^?]+:|[A-Z &]{4,}", first)
    return first.strip("#: ") if is_heading and not others else ""


def _is_note(cells: Sequence[Cell]) -> bool:
    return str(cells[0]).lstrip().startswith(("#", "```")) and is_blank(cells[1:])


def _has_swallowed_rows(cell: str, delimiter: str) -> bool:
    first, newline, _ = cell.partition("\n")
    return tables.END in cell or (bool(newline) and first.count(delimiter) > 2 and "?" in first)


def _heading(cell: Cell) -> str:
    """Without case, punctuation, numbering and remarks in brackets. "Question #" only numbers the rows."""
    text = re.sub(r"(?:question|q) ?#$", "", tidy(cell[:100]).lower()) if isinstance(cell, str) else ""
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)|\[.*\]", "", text)))


def _card_field(cell: Cell) -> str:
    return _CARD_FIELDS.get(heading := _heading(cell)) or _CARD_FIELDS.get(heading.removesuffix("s"), "")


def _quiz_field(cell: Cell) -> str:
    # Kahoot writes "Question - max 120 characters". Numbered alternatives are options, and not right answers.
    text = re.split(r" [-\u2013] |\n", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(cell)[:200]))[0]
    name = _heading(re.sub(r"(?i)^alternatives? ?(?=\d)", "option ", text))
    return next((field for field, ways in _QUIZ_FIELDS.items() if re.fullmatch("|".join(ways), name)), "")


def _quiz_fields(cells: Sequence[Cell]) -> tuple[str, ...]:
    found, names = [*map(_quiz_field, cells[:MAX_COLUMNS])], [*map(_heading, cells[:MAX_COLUMNS])]
    if "a" in names and "b" not in names:  # "Q" and "A".
        found[names.index("a")] = "answers"
    changes = {"answers": "options", "key": "answers"} if "key" in found else {}
    changes |= {"term": ""} if "question" in found else {}
    return tuple(changes.get(field, field) for field in found)
