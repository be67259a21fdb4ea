"""Reads a user's deck, whatever kind of file it is in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from voicegm.cards.files import exported, typed
from voicegm.cards.files.header import guessed_header, named_header
from voicegm.cards.files.picture_cards import read_cards
from voicegm.cards.files.quiz import read_quiz
from voicegm.cards.files.tables import MAX_FILE_BYTES, MAX_ROWS, Problem, Reading, Table, within
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Deck
from voicegm.store.disk import notices
from voicegm.store.text import decode, read_limited

_SHOWN_OF_A_KIND = 5
_HEAD_CHARACTERS = 100_000
_FOREIGN = {
    rb"\xd0\xcf\x11\xe0": "an old Office file, or one with a password. Save it as .xlsx or .csv",
    rb"\{\\rtf": "rich text. Save it as plain text",
    rb"%PDF": "a PDF. Copy its questions into a text file",
    rb"(?i)\W{0,9}<(?:\?xml|!doctype|html|quiz)": "XML or a web page. Export it as .csv",
    rb"(?m)[^\t{]*\{\s*(?:[=~][^{}]*|T|F|TRUE|FALSE)\}\s*$": "Moodle's GIFT format. Export it as Aiken",
}
_NO_HEADER = 'no questions were found. Type each as "Who barks? - A dog", or head columns question and answer'


def read_deck(path: Path) -> Deck:
    reading = read_with_problems(path)
    if reading.errors:
        raise UserError("\n".join(grouped(reading.errors)))
    for line in grouped(reading.problems):
        notices.warning("%s", line)
    return reading.deck


def read_with_problems(path: Path) -> Reading:
    """Raises UserError only for a fault of the whole file."""
    return read_bytes(path, read_limited(path, MAX_FILE_BYTES), path.parent)


def read_bytes(path: Path, data: bytes, folder: Path | None) -> Reading:
    """`folder` holds its pictures. An upload has none."""
    tables = _tables(path, data)
    sheets = [(table, header) for table in tables if (header := named_header(table))]
    sheets = sheets or [(table, header) for table in tables if (header := guessed_header(table))]
    decks = [(table, header) for table, header in sheets if not header.only_categories]
    if not decks:
        raise UserError(f"{path}: {_NO_HEADER}")
    table, header = min(decks, key=lambda found: (len(found[1].missing), found[1].kind != "cards"))
    within(table.place, len(table.rows), MAX_ROWS + 1, "rows")
    if header.kind == "cards":
        reading = read_cards([each for each in sheets if each[0] is table or each[1].only_categories], folder)
    else:
        reading = read_quiz(table, header, folder)
    if table.unit == "line" and table.is_made_up and len(reading.deck.cards) * 2 < len(reading.entries):
        raise UserError(f"{path}: {_NO_HEADER}")
    cause = f"these cards are left out: only {table.place.removeprefix(f'{path}, ')} is read"
    others = [Problem(it.place, cause, "warning") for it, its in decks if it is not table and not its.missing]
    if not reading.deck.cards and not reading.errors:
        errors = (replace(each, severity="error") for each in reading.problems)
        return replace(reading, problems=(*errors, Problem(str(path), "the deck has no cards")))
    return replace(reading, problems=(*reading.problems, *others))


def grouped(problems: Iterable[Problem]) -> Iterator[str]:
    """One fault that is made a thousand times must not bury the others."""
    kinds: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        kinds.setdefault((problem.severity, re.sub(r'".*"|\d[\d,]*', "", problem.cause)), []).append(problem)
    for alike in kinds.values():
        shown = len(alike) if len(alike) <= _SHOWN_OF_A_KIND + 1 else _SHOWN_OF_A_KIND
        yield from map(str, alike[:shown])
        if rest := alike[shown:]:
            more = f"{len(rest):,} more like this, up to {rest[-1].place.rpartition(', ')[2]}"
            yield f"  ... and {more}. `voicegm deck check --all` lists them"


def _tables(path: Path, data: bytes) -> list[Table]:
    """Goes by content, as extensions mislead: Excel calls a sheet with tabs ".txt"."""
    if data.startswith(b"PK\x03\x04"):
        from voicegm.cards.files.workbook import sheet_tables

        return sheet_tables(path, data)
    if kind := next((kind for start, kind in _FOREIGN.items() if re.match(start, data[:10_000])), None):
        raise UserError(f"{path}: this is {kind}")
    # A spreadsheet may export a million empty rows after the last one that is used.
    if not (text := decode(path, data).rstrip(",;\t \n")):
        raise UserError(f"{path}: the file is empty")
    within(path, text.count("\n"), MAX_ROWS, "rows")
    is_sheet = path.suffix.lower() in (".csv", ".tsv")
    if not is_sheet and typed.CARD.search(text):
        return [typed.card_table(path, text)]
    if exported.JSON_START.match(bare := re.sub(r"(?m)^ *(?:```|//).*", "", text)):
        return [exported.json_table(path, bare)]
    if exported.MARKDOWN_RULE.search(text[:_HEAD_CHARACTERS]):
        return [exported.markdown_table(path, text)]
    delimiter = _delimiter(path, text[:_HEAD_CHARACTERS], is_sheet)
    return [exported.csv_table(path, text, delimiter) if delimiter else typed.list_table(path, text)]


def _delimiter(path: Path, head: str, is_sheet: bool) -> str:
    """It is the one that reveals a header. Python's sniffer goes by counts, and takes a question's commas."""
    declared = re.match(r'"?sep=([^\n"])', head, re.IGNORECASE)
    marks = (declared[1].strip() if declared else "") + ",;\t|"
    named = {m: header for m in marks if (header := named_header(exported.csv_table(path, head, m)))}
    if named:
        return max(named, key=lambda mark: (not named[mark].missing, len(named[mark].known)))
    is_list = not is_sheet and len(re.findall(r"\? +[^\s,;|]", head)) * 2 > head.count("\n") + 1
    # With no header to go by, the semicolon of "&amp;" would pass for a delimiter.
    head = re.sub(r"&#?\w+;", "e", head)
    marks = "\t" if is_list else "\t;,|"
    return next((mark for mark in marks if guessed_header(exported.csv_table(path, head, mark))), "")
