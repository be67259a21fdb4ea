"""Reads a deck from a plain text file.

Card: Circus
Description: An elephant rides a red bike.
What is riding the bike? (animal) elephant
"""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from voicegm.cards.entries import Entry, Problem, is_format_mark, tidy
from voicegm.cards.mending import without_note

_CARD = re.compile(r"^[^\S\n]*card(?:[^\S\n]+#?\d+)?[^\S\n]*:", re.IGNORECASE | re.MULTILINE)
_LABELLED = re.compile(r"(card(?: #?\d+)?|description|picture|category [^:]{1,100}?) ?: ?(.*)", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*\u2022\u2013]|\d{1,2}[.)]|q(?:uestion)? ?\d* ?:) ", re.IGNORECASE)
_CATEGORY = re.compile(r"[(\[]([^()\[\]]{1,100})[)\]]")
_LINE_FORMS = (
    'write a question as "What is it? (animal) cat | kitten", '
    'or start the line with "Card:", "Description:", "Picture:" or "Category NAME:"'
)


def is_text_deck(text: str) -> bool:
    return _CARD.search(text) is not None


def read_text(path: Path, text: str) -> Iterator[Entry | Problem]:
    started = False
    for number, line in _lines(text):
        place = f"{path}, line {number}"
        if is_format_mark(path, line) or line.startswith("#"):
            continue
        entry = _labelled(place, line) or _question(place, line)
        started = started or (entry is not None and bool(entry.card))
        if entry and (started or entry.members or "?" in entry.question or not entry.question):
            yield entry
        elif started:  # Above the first card, anything else is a title.
            yield Problem(place, f"this line is not understood: {_LINE_FORMS}")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those with something to read. A line of dashes is only a divider."""
    for number, line in enumerate(io.StringIO(text), 1):
        if re.search(r"\w", line):
            yield number, tidy(line)


def _labelled(place: str, line: str) -> Entry | None:
    if not (match := _LABELLED.fullmatch(line)):
        return None
    label, value = match[1], without_note(match[2])
    match label.lower().split()[0]:
        case "card":
            return Entry(place, card=value or (label if " " in label else place))
        case "description":
            return Entry(place, description=value)
        case "picture":
            return Entry(place, picture=value if "." in value or not value else match[2])
    return Entry(place, category=label.partition(" ")[2], members=value)


def _question(place: str, line: str) -> Entry | None:
    """The category is the first bracket after the question mark, so a question may have brackets too."""
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    if not (category := _CATEGORY.search(line, line.find("?") + 1)):
        return None
    question, answers = line[: category.start()].strip(), line[category.end() :].lstrip(" :=")
    return Entry(place, question=question, category=category[1].strip(), answers=answers)
