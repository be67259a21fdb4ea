"""What every kind of deck file is read into, and the limits that they share."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from voicegm.core.errors import UserError
from voicegm.language.written import unescape
from voicegm.store.disk import require_known_version

FORMAT = 1
MAX_FILE_BYTES = 20_000_000
MAX_ROWS = 100_000
MAX_CARDS = 5_000
MAX_MEMBERS = 20_000
"""In all of a deck's own lists together."""
MAX_TEXT = 1_000
"""Characters in one name, description, question or list of answers."""
MAX_ERRORS = 100

_FORMAT_MARK = re.compile(r"\W*voicegm deck format\W*(\d{1,9})\W*", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]00?")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)


@dataclass(frozen=True)
class Problem:
    place: str
    """Such as "zoo.csv, row 4"."""
    cause: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"{self.place}: {'warning: ' if self.severity == 'warning' else ''}{self.cause}"


@dataclass(frozen=True)
class Entry:
    """A sheet's row, or a text file's line. One with no `card` belongs to the card above it."""

    place: str
    card: str = ""
    description: str = ""
    picture: str = ""
    question: str = ""
    category: str = ""
    answers: str = ""
    members: str = ""
    options: str = ""
    topic: str = ""
    quiz: bool = False
    """It is a card by itself, with no category."""


def within(place: Path | str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise UserError(f"{place}: the deck has more than the limit of {limit:,} {things}")


def tidy(text: str) -> str:
    """On one line, without the odd spaces, control characters and HTML entities that pasting brings in."""
    line = " ".join(_INVISIBLE.sub("", unescape(text)).translate(_FULL_WIDTH).split())
    # An export that writes 3 as "3.0" would have the host expect "three point zero".
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(line)) else line


def category_name(text: str) -> str:
    """Without the capital and full stop that autocorrect adds. "US state" keeps its capitals."""
    name = text.rstrip(". ")
    return name.lower() if name in (name.upper(), name.capitalize(), name.title()) else name


def split_list(text: str) -> tuple[str, ...]:
    """Items stand between bars, or on a cell's separate lines."""
    return tuple(dict.fromkeys(filter(None, map(tidy, re.split(r"[|\n]", text)))))


def is_format_mark(path: Path, text: str) -> bool:
    """Raises UserError when it marks a later format than this release reads."""
    if mark := _FORMAT_MARK.fullmatch(text[:MAX_TEXT]):
        require_known_version(path, int(mark[1]), FORMAT)
    return mark is not None
