"""What every kind of deck file is read into, and the limits that they share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Literal

from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Card, Deck, Question
from voicegm.language.written import unescape
from voicegm.store.disk import require_known_version

FORMAT = 1
MAX_FILE_BYTES = 20_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 64
MAX_CARDS = 5_000
MAX_MEMBERS = 20_000
MAX_TEXT = 1_000
MAX_ERRORS = 100
END = "\x01\x02"
"""A line added after the last. If it comes back inside a cell, that cell's quotation was left open."""
UNCLOSED = "a quotation mark opens a cell here and is never closed"
ROUND = re.compile(
    r"(?i)\W*(?:round (?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)\b[^?]*"
    r"|(?:section|part) \w(?: ?[-\u2013:.][^?]*)?|(?:the )?\w+(?: (?!is|are|goes)\w+)? round\W*)"
)

_FORMAT_MARK = re.compile(r"\W*voicegm (deck|quiz) format\W*(\d{1,9})\W*", re.IGNORECASE)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
    "\ud800-\udfff\ufffe\uffff]"
)


@dataclass(frozen=True)
class Unreadable:
    """A cell that holds no usable text. In `cause`, {} stands for its column's name."""

    cause: str


Cell = str | Unreadable
Row = tuple[int, Sequence[Cell]]
"""A row's number and its cells. A format that has no header makes one up, as row 0."""
Places = dict[Card | tuple[Card, Question] | str, str]
"""Where a file has each card, each card's question, and each list of a category's members."""


@dataclass(frozen=True)
class Table:
    place: str
    rows: Sequence[Row]
    unit: Literal["row", "line", "item"] = "row"
    delimiter: str = ""

    @property
    def is_made_up(self) -> bool:
        return bool(self.rows) and self.rows[0][0] == 0

    def place_of(self, number: int) -> str:
        return f"{self.place}, {self.unit} {number}" if number else self.place


@dataclass(frozen=True)
class Problem:
    place: str
    """Such as "zoo.csv, row 4"."""
    cause: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"{self.place}: {'warning: ' if self.severity == 'warning' else ''}{self.cause}"


@dataclass
class QuizItem:
    """A quiz's question, while it is being read."""

    place: str
    question: str
    answers: tuple[str, ...]
    options: tuple[str, ...]
    topic: str
    fault: str = ""
    """Why it cannot be played."""
    picture: str = ""
    wrong: tuple[str, ...] = ()
    also: tuple[str, ...] = ()

    @property
    def answer(self) -> str:
        return "|".join(self.answers)


@dataclass(frozen=True)
class Reading:
    deck: Deck
    """What could be read, even when there are errors."""
    problems: tuple[Problem, ...] = ()
    places: Places = field(default_factory=dict)
    entries: Sequence[QuizItem] = ()

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


def within(place: Path | str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise UserError(f"{place}: the deck has more than the limit of {limit:,} {things}")


def too_long(**texts: str) -> str:
    for name, text in texts.items():
        if len(text) > (longest := MAX_TEXT * (100 if name == "members" else 1)):
            return f'the text under "{name}" has more than the limit of {longest:,} characters'
    return ""


def format_mark(place: str, cell: Cell) -> str:
    """Says "deck" or "quiz". Raises UserError when it marks a later format than this release reads."""
    if mark := _FORMAT_MARK.fullmatch(str(cell)[:MAX_TEXT]):
        require_known_version(Path(place), int(mark[2]), FORMAT)
    return mark[1].lower() if mark else ""


def one_line(text: str) -> str:
    """Without the odd spaces and control characters that pasting brings in."""
    return " ".join(_INVISIBLE.sub("", text).split())


def lines_of(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, "\n".join(texts).split("\n")))))


@lru_cache(maxsize=1024)
def tidy(text: str) -> str:
    """Also undoes what exports do: HTML entities, full-width letters, and "3.0" for 3."""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", one_line(unescape(text)).translate(_FULL_WIDTH))


def split_list(text: str) -> tuple[str, ...]:
    """Items stand between bars, or on a cell's separate lines."""
    return tuple(dict.fromkeys(filter(None, map(tidy, re.split(r"[|\n]", text)))))


def is_blank(cells: Sequence[Cell]) -> bool:
    return not any(isinstance(cell, Unreadable) or tidy(cell) for cell in filter(None, cells))
