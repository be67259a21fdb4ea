"""The user's own quizzes: ordinary files in one folder, which the page edits and the table chooses by name.

Every function raises UserError, with a sentence fit to be shown, when it cannot do what was asked.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from voicegm.cards.files.header import named_header
from voicegm.cards.files.options import Naming
from voicegm.cards.files.quiz import LEFT_OUT, as_deck
from voicegm.cards.files.tables import FORMAT, QuizItem, Reading, lines_of, one_line
from voicegm.cards.reading import read_bytes, read_deck
from voicegm.cards.writing import as_sheet
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Deck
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
    reading: str = ""
    """How its answer will be judged, in a few words."""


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
    """The file's name is only for messages, and nothing on the disk is looked at."""
    shown = Path(re.split(r"[/\\]", one_line(filename))[-1][-MAX_NAME:] or "The file")
    if len(data) > MAX_UPLOAD_BYTES:
        raise UserError(f"{shown} is larger than the limit of {megabytes(MAX_UPLOAD_BYTES)}.")
    return _preview(read_bytes(shown, data, None))


def preview_rows(rows: Sequence[QuizRow]) -> Preview:
    """The same rows in the same order, as they would be saved. `save` takes them once all are playable."""
    return _preview(as_deck(_entries(rows), None))


def save(name: str, rows: Sequence[QuizRow], *, replace: bool = False) -> str:
    """Returns the name as it will be listed. Raises QuizExists if it is taken and `replace` is not set.

    A file that was made elsewhere may hold more than its rows, so a copy is kept, with ".bak" added.
    """
    name, files = _checked_name(name), _files()
    if not rows:
        raise UserError("The quiz has no questions yet.")
    entries = as_deck(_entries(rows), None).entries
    if faulty := next((each for each in entries if each.fault), None):
        raise UserError(f"In {faulty.place}, {faulty.fault}.")
    old = files.get(_key(name))
    if old and not replace:
        raise QuizExists(f'There is already a quiz called "{old.stem}".')
    if not old and len(files) >= MAX_QUIZZES:
        raise UserError(f"There are {MAX_QUIZZES} quizzes already, which is the limit. Delete one first.")
    path = old if old and old.suffix.lower() == ".xlsx" else folder() / f"{old.stem if old else name}.xlsx"
    try:
        if old and not _was_saved_here(old):
            write_atomically(old.with_name(f"{old.name}.bak"), old.read_bytes())
        write_atomically(path, _workbook(entries))
        if old and old != path:
            old.unlink()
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


def _was_saved_here(path: Path) -> bool:
    from voicegm.cards.files.workbook import sheet_tables

    try:
        headers = map(named_header, sheet_tables(path, read_limited(path, MAX_UPLOAD_BYTES)))
        return [header and header.kind for header in headers] == ["saved quiz"]
    except UserError:
        return False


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


def _within_limit(count: int) -> None:
    if count > MAX_QUESTIONS:
        raise UserError(f"A quiz on the page may have at most {MAX_QUESTIONS:,} questions.")


def _entries(rows: Sequence[QuizRow]) -> list[QuizItem]:
    """Beside options, a typed answer may be an option's letter, or its text in any case."""
    _within_limit(len(rows))
    entries = []
    for number, row in enumerate(rows, 1):
        entry = QuizItem(
            f"row {number}", one_line(row.question), (), lines_of(*row.options), one_line(row.topic)
        )
        for answer in lines_of(*row.answers):
            named = Naming("text").named(QuizItem("", "", (answer,), entry.options, ""))
            entry.answers += named if named and answer not in entry.options else (answer,)
        entries.append(entry)
    return entries


def _preview(reading: Reading) -> Preview:
    from voicegm.cards.checking import warnings_for
    from voicegm.games.whatwhat.quizmaster.choices import how_it_is_judged

    _within_limit(len(reading.entries))
    causes: dict[str, list[str]] = {}
    for problem in (*reading.problems, *warnings_for(reading)):
        causes.setdefault(problem.place, []).append(problem.cause.removesuffix(LEFT_OUT))
    questions = iter(card.questions[0] for card in reading.deck.cards)
    rows = []
    for each in reading.entries:
        row = QuizRow(each.question, each.answers, tuple(filter(None, each.options)), each.topic)
        judged = "" if each.fault else how_it_is_judged(next(questions))
        problems = tuple(causes.pop(each.place, [each.fault] if each.fault else []))
        rows.append(PreviewRow(each.place.rpartition(", ")[2], row, not each.fault, problems, judged))
    others = (f"{place}: {cause}" for place, found in causes.items() for cause in found)
    return Preview(tuple(rows), tuple(others))


def _workbook(entries: Sequence[QuizItem]) -> bytes:
    top = [(f"voicegm quiz format {FORMAT}",), ("question", "answers", "options", "topic")]
    rows = ((each.question, "\n".join(each.answers), "\n".join(each.options), each.topic) for each in entries)
    return as_sheet([*top, *rows], ".xlsx")
