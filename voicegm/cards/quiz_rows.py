"""Turns the rows of a plain quiz table into questions."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median
from string import ascii_lowercase

from voicegm.cards.columns import Cell, Header, Row, Unreadable, is_blank
from voicegm.cards.entries import MAX_TEXT, Entry, Problem, split_list, tidy
from voicegm.cards.mending import without_markup, without_note
from voicegm.cards.quiz_columns import is_note, label
from voicegm.language.normalise import normalise
from voicegm.language.numbers import value_of
from voicegm.language.written import unescape

_KEY = re.compile(r"(?:option|answer|choice)?[ _]?\(?([a-h]|\d)[.)]?", re.IGNORECASE)
_LABEL = re.compile(r"\(?([a-h])[.):] +", re.IGNORECASE)
_SUMS_UP = re.compile(r"(?:all|none|both|neither)\b.*\b(?:above|these|them)\W*", re.IGNORECASE)
_SEPARATORS = (r"[|\n]", ";", r",(?!\d{3}\b)")
_TRUTHS = ("True", "False")
_LONGEST_BACK = 4
"""Words. A longer definition is better asked than shouted."""
_FEWEST_TO_GIVE_AWAY = 4
"""Questions in a row whose right option stands in the same place."""


@dataclass(frozen=True)
class _Row:
    place: str
    question: str
    answer: str
    wrong: tuple[str, ...]
    options: tuple[str, ...]
    """With the blank ones, so that a letter or a number finds its own."""
    topic: str
    picture: str

    @property
    def by_key(self) -> tuple[str, ...]:
        """The options that the answer cell names as "B", "2" or "1, 3"."""
        keys = [_KEY.fullmatch(key) for key in re.split(r" ?[,;|&] ?| and ", self.answer)]
        places = [
            "abcdefgh".find(key[1].lower()) if key[1].isalpha() else int(key[1]) - 1 for key in keys if key
        ]
        found = tuple(self.options[place] for place in places if 0 <= place < len(self.options))
        return found if len(found) == len(keys) and all(found) else ()

    @property
    def by_text(self) -> tuple[str, ...]:
        said = {_gist(each) for text in (self.answer, _unlabelled(self.answer)) for each in text.split("|")}
        return tuple(option for option in self.options if option and _gist(option) in said)


def read_rows(place: str, header: Header, rows: Iterable[Row]) -> Iterator[Entry | Problem]:
    if fault := _header_fault(header):
        yield Problem(f"{place}, row {header.number}", fault)
        return
    if header.guessed:
        advice = (
            'If it is no question, or the columns are the other way round, name them "question" and "answer"'
        )
        cause = f"there is no header, so this row is the first question. {advice}"
        yield Problem(f"{place}, row {header.number + 1}", cause, "warning")
    order = _in_order(header)
    read = [
        _row(f"{place}, row {number}", header, order, cells)
        for number, cells in rows
        if number > header.number and not is_note(cells) and list(cells) != list(header.cells)
    ]
    sound = [row for row in read if isinstance(row, _Row)]
    lengths = [len(row.answer.split()) for row in sound] or [0]
    turned = "term" in header.fields and median(lengths) > _LONGEST_BACK
    naming = _naming([row for row in sound if any(row.options) and row.answer], header)
    if naming == "apart":
        cause = "the answers are not among the options, so every option is taken for a wrong one"
        yield Problem(f"{place}, row {header.number}", cause, "warning")
    places = [row.options.index(found[0]) for row in sound if (found := _named(row, naming))]
    in_order = len(places) < _FEWEST_TO_GIVE_AWAY or len(set(places)) > 1
    for row in read:
        if isinstance(row, _Row):
            yield _entry(
                replace(row, question=row.answer, answer=row.question) if turned else row, naming, in_order
            )
        elif row:
            yield row


def _header_fault(header: Header) -> str:
    if header.fields.count("question") + header.fields.count("term") > 1:
        return 'there are two columns for "question"'
    if header.fields.count("answers") > 2 and not header.known & {"wrong", "options"}:
        return 'no column says which of these answers is right. Add one called "correct"'
    return ""


def _row(place: str, header: Header, order: Sequence[int], cells: Sequence[Cell]) -> _Row | Problem | None:
    texts: dict[str, list[str]] = {}
    for column in order:
        name, cell = header.fields[column], cells[column] if column < len(cells) else ""
        if name and isinstance(cell, Unreadable):
            return Problem(place, f"the {name} cell {cell.cause}")
        if name and len(str(cell)) > 10 * MAX_TEXT:
            return Problem(
                place, f'the text under "{name}" has more than the limit of {MAX_TEXT:,} characters'
            )
        texts.setdefault("question" if name == "term" else name, []).append(without_markup(str(cell)))
    question, topic, picture = (tidy(texts.get(name, [""])[0]) for name in ("question", "topic", "picture"))
    answer = "|".join(split_list(without_note("|".join(texts["answers"]))))
    wrong, options = (
        _listed(texts.get(name, []), _holds_several(header, name)) for name in ("wrong", "options")
    )
    if not question and is_blank([answer, *wrong, *options]):
        return None  # Templates number their empty rows.
    if all(_LABEL.match(option) for option in options if option) and _labels_run(options):
        options = tuple(map(_unlabelled, options))
    return _Row(place, question, answer, wrong, options, topic.rpartition("::")[2], picture)


def _labels_run(options: Sequence[str]) -> bool:
    return ascii_lowercase.startswith("".join(option.lstrip("(")[:1] for option in options).lower())


def _unlabelled(text: str) -> str:
    return text[found.end() :] if (found := _LABEL.match(text)) else text


def _in_order(header: Header) -> list[int]:
    """The columns, with "Option A" before "Option B" wherever they stand."""
    labels = [
        label(cell) if name == "options" else ""
        for name, cell in zip(header.fields, header.cells, strict=False)
    ]
    return sorted(range(len(labels)), key=labels.__getitem__)


def _holds_several(header: Header, name: str) -> bool:
    """Under "wrong answers" a comma parts two of them. Under "wrong answer 1" it is part of one."""
    if header.fields.count(name) != 1:
        return False
    return name == "options" or not re.search(
        r"\d|answer\W*$", str(header.cells[header.fields.index(name)]), re.I
    )


def _listed(cells: Sequence[str], several: bool) -> tuple[str, ...]:
    return tuple(map(tidy, _items(cells[0]) if several else cells))


def _items(cell: str) -> list[str]:
    """Split at the first separator that the cell has. A script may have written `["a", "b"]`."""
    if re.fullmatch(r"\[[^\[\]{}]*\]", cell.strip()):
        try:
            return [str(item) for item in ast.literal_eval(cell.strip())]
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            pass
    text = unescape(cell)
    return next((re.split(mark, text) for mark in _SEPARATORS if re.search(mark, text)), [text])


def _naming(rows: Sequence[_Row], header: Header) -> str:
    """How the whole table names its right options. One row cannot tell: "2" may be a place or a number."""
    keys, texts = (sum(bool(_named(row, way)) for row in rows) for way in ("key", "text"))
    numbers_its_answers = any(re.match(r"answer \d", str(cell).lower()) for cell in header.cells)
    if max(keys, texts) * 2 < len(rows) and not numbers_its_answers:
        return "unclear" if all(row.answer.isdigit() for row in rows) and _counts_from_zero(rows) else "apart"
    if any(row.answer == "0" and not row.by_text for row in rows):
        return "unclear"
    if keys == texts and any(row.by_key != row.by_text for row in rows):
        return "key" if numbers_its_answers else "unclear"
    return "key" if keys > texts else "text"


def _counts_from_zero(rows: Sequence[_Row]) -> bool:
    return all(len(row.answer) == 1 for row in rows) and not any(map(str.isdigit, rows[0].options))


def _named(row: _Row, naming: str) -> tuple[str, ...]:
    return row.by_key if naming == "key" else row.by_text if naming == "text" else ()


def _entry(row: _Row, naming: str, in_order: bool) -> Entry | Problem:
    answers, options = row.answer.split("|"), [option for option in row.options if option]
    if (options or (naming == "key" and _KEY.fullmatch(row.answer))) and row.answer and naming != "apart":
        if naming == "unclear":
            cause = "could be an option's text or its place, from 0 or 1. Name the right option by its letter"
            return Problem(row.place, f'the answer "{row.answer}" {cause}')
        if not (named := _named(row, naming) or (row.by_text if not row.answer.isdigit() else ())):
            return Problem(row.place, f'the answer "{row.answer}" is none of this question\'s options')
        answers = [*named, *(answers if naming == "text" and len(answers) > len(named) else ())]
        options = options if in_order else _sorted(options)
    elif others := [each for each in (*options, *row.wrong) if each]:
        right = set(map(_gist, answers))
        options = _sorted([answers[0], *(each for each in others if _gist(each) not in right)])
    elif row.answer.title() in _TRUTHS:
        answers, options = [row.answer.title()], list(_TRUTHS)
    return Entry(
        row.place,
        picture=row.picture,
        question=row.question,
        answers="|".join(answers),
        options="|".join(options) if len(set(options)) > 1 else "",
        topic=row.topic,
        quiz=True,
    )


def _sorted(options: Sequence[str]) -> list[str]:
    """In an order that gives nothing away, and is the same on paper as in play."""

    def rank(option: str) -> tuple[bool, bool, float, str]:
        value = value_of(normalise(option))
        is_denial = option.lower() in ("false", "no")
        return bool(_SUMS_UP.fullmatch(option)), is_denial, float(value or 0), option.casefold()

    return sorted(options, key=rank)


def _gist(text: str) -> str:
    return text.strip().casefold().rstrip(".")
