"""The user's own quizzes: ordinary files in one folder, which the page edits and the table chooses by name.

Every function raises UserError, with a sentence fit to be shown, when it cannot do what was asked.
"""

import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from voicegm.cards.building import Reading
from voicegm.cards.entries import MAX_TEXT, tidy
from voicegm.cards.reading import read_bytes, read_deck
from voicegm.core.deck import Deck
from voicegm.core.errors import UserError
from voicegm.store.disk import cause, write_atomically
from voicegm.store.paths import data_dir
from voicegm.store.text import megabytes, read_limited

MAX_UPLOAD_BYTES = 2_000_000
MAX_QUESTIONS = 1_000
MAX_QUIZZES = 200
MAX_NAME = 60

_SUFFIXES = (".xlsx", ".csv", ".tsv", ".txt", ".md", ".json")
_NAME = re.compile(r"[^\W_][\w '\u2019&,!()+.-]*(?<!\.)")
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\..*)?", re.IGNORECASE)


class QuizExists(UserError):
    """Ask the user, and then save again with `replace`."""


@dataclass(frozen=True)
class QuizRow:
    question: str = ""
    answers: tuple[str, ...] = ()
    """Any one of them wins."""
    options: tuple[str, ...] = ()
    """In the order in which they are read out, with the right one among them. Most questions have none."""
    topic: str = ""


@dataclass(frozen=True)
class PreviewRow:
    place: str
    """Such as "row 4" or "line 7"."""
    row: QuizRow
    playable: bool
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Preview:
    rows: tuple[PreviewRow, ...]
    problems: tuple[str, ...] = ()
    """Those of no one row."""


def folder() -> Path:
    return data_dir() / "quizzes"


def names() -> list[str]:
    """In alphabetical order. No file is opened, so this is quick, and a quiz may yet fail to load."""
    return [path.stem for path in _files().values()]


def path_of(name: str) -> Path:
    if path := _files().get(_key(name)):
        return path
    raise UserError(f'There is no quiz called "{name[:MAX_NAME]}".')


def load(name: str) -> Deck:
    return read_deck(path_of(name))


def preview_saved(name: str) -> Preview:
    path = path_of(name)
    return preview_file(path.name, read_limited(path, MAX_UPLOAD_BYTES))


def preview_text(text: str) -> Preview:
    return preview_file("The list", text.encode(errors="replace"))


def preview_file(filename: str, data: bytes) -> Preview:
    """The file's name is only for messages."""
    shown = Path(re.split(r"[/\\]", tidy(filename))[-1][-MAX_NAME:] or "The file")
    if len(data) > MAX_UPLOAD_BYTES:
        raise UserError(f"{shown} is larger than the limit of {megabytes(MAX_UPLOAD_BYTES)}.")
    return _preview(read_bytes(shown, data))


def preview_rows(rows: Sequence[QuizRow]) -> Preview:
    """The same rows in the same order, with their problems. `save` takes them once all are playable."""
    if len(rows) > MAX_QUESTIONS:
        raise UserError(f"A quiz on the page may have at most {MAX_QUESTIONS:,} questions.")
    checked = ((row, _fault(row)) for row in rows)
    return Preview(
        tuple(
            PreviewRow(f"row {number}", row, not fault, (fault,) if fault else ())
            for number, (row, fault) in enumerate(checked, 1)
        )
    )


def save(name: str, rows: Sequence[QuizRow], *, replace: bool = False) -> str:
    """Returns the name as it will be listed. Raises QuizExists if it is taken and `replace` is not set."""
    name, files = _checked_name(name), _files()
    if not rows:
        raise UserError("The quiz has no questions yet.")
    if faulty := next((each for each in preview_rows(rows).rows if not each.playable), None):
        raise UserError(f"In {faulty.place}, {faulty.problems[0]}.")
    old = files.get(_key(name))
    if old and not replace:
        raise QuizExists(f'There is already a quiz called "{old.stem}".')
    if not old and len(files) >= MAX_QUIZZES:
        raise UserError(f"There are {MAX_QUIZZES} quizzes already, which is the limit. Delete one first.")
    path = folder() / f"{old.stem if old else name}.xlsx"
    try:
        write_atomically(path, _workbook(rows))
    except OSError as error:
        raise UserError(f'Could not save "{name}": {cause(error).lower()}.') from error
    return path.stem


def delete(name: str) -> None:
    try:
        path_of(name).unlink()
    except OSError as error:
        raise UserError(f'Could not delete "{name}": {cause(error).lower()}.') from error


def _files() -> dict[str, Path]:
    """Of two files with one name, the workbook counts, because that is what `save` writes."""
    found = (
        path
        for path in folder().glob("*")
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith((".", "~$")) and path.is_file()
    )
    ordered = sorted(found, key=lambda path: (_key(path.stem), -_SUFFIXES.index(path.suffix.lower())))
    return {_key(path.stem): path for path in ordered}


def _key(name: str) -> str:
    """Windows and Macs take names that differ only in case for one file."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold().replace("\u2019", "'")


def _checked_name(written: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(written.split()))
    if not 0 < len(name) <= MAX_NAME:
        raise UserError(f"Give the quiz a name of at most {MAX_NAME} characters.")
    if not _NAME.fullmatch(name):
        raise UserError(
            "A quiz's name starts with a letter or a digit, does not end in a full stop, "
            "and has no signs but ' & , ! ( ) + . and -"
        )
    if _WINDOWS_DEVICE.fullmatch(name):
        raise UserError(f'Windows keeps the name "{name}" for itself. Choose another.')
    return name


def _preview(reading: Reading) -> Preview:
    if any(card.description or card.questions[0].category for card in reading.deck.cards):
        raise UserError("This is a deck of picture cards, and the page edits only quizzes.")
    rows = tuple(
        PreviewRow(
            reading.places[card].rpartition(", ")[2],
            QuizRow(one.text, one.answers, one.options, card.topic),
            True,
        )
        for card in reading.deck.cards
        for one in card.questions
    )
    return Preview(rows, tuple(map(str, reading.problems)))


def _fault(row: QuizRow) -> str:
    if max(map(len, (row.question, "|".join(row.answers), "|".join(row.options), row.topic))) > MAX_TEXT:
        return f"there is a text with more than the limit of {MAX_TEXT:,} characters"
    if not row.question.strip():
        return "there is no question"
    if not any(map(str.strip, row.answers)):
        return "the question has no answer"
    if row.options and row.answers[0] not in row.options:
        return f'the answer "{row.answers[0]}" is none of the options'
    return ""


def _workbook(rows: Sequence[QuizRow]) -> bytes:
    """A workbook can mark a cell as text, so that no spreadsheet makes a formula or a date of it."""
    from openpyxl import Workbook

    sheet = (book := Workbook()).active
    sheet.append(("question", "answers", "options", "topic"))
    for row in rows:
        sheet.append((tidy(row.question), "\n".join(row.answers), "\n".join(row.options), tidy(row.topic)))
    for cells in sheet.iter_rows():
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"
    book.save(data := io.BytesIO())
    return data.getvalue()
