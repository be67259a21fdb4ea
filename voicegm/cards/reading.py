"""Reads a user's deck, from a text file, CSV or an Excel workbook."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from voicegm.cards.csv_deck import read_csv
from voicegm.cards.entries import (
    MAX_CARDS,
    MAX_ERRORS,
    MAX_FILE_BYTES,
    MAX_MEMBERS,
    MAX_ROWS,
    MAX_TEXT,
    Entry,
    Problem,
    category_name,
    split_list,
)
from voicegm.cards.own_pictures import picture_reference
from voicegm.cards.text_deck import is_text_deck, read_text
from voicegm.core.deck import Card, Deck, Question
from voicegm.core.errors import UserError
from voicegm.store.text import decode, read_limited

_ZIP = b"PK\x03\x04"
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "this is an old Office file, or one with a password. Save it as .xlsx or .csv",
    b"{\\rtf": "this is rich text. Save it as plain text",
    b"%PDF": "this is a PDF. A deck is a text file, .csv or .xlsx",
}
_NO_ANSWER = re.compile(r"[-\u2013\u2014]+|\W*(?:none|nonsense|n/a|what\W+what)\W*", re.IGNORECASE)
_LONGEST = {item.name: MAX_TEXT for item in fields(Entry) if item.name != "place"} | {
    "members": 100 * MAX_TEXT
}


@dataclass(frozen=True)
class Reading:
    deck: Deck
    """What could be read, even when there are errors."""
    problems: tuple[Problem, ...] = ()
    places: Mapping[Card | tuple[Card, Question] | str, str] = field(default_factory=dict)
    """Where the file has each card, each card's question, and each list of a category's members."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


def read_deck(path: Path) -> Deck:
    reading = read_with_problems(path)
    if reading.errors:
        raise UserError("\n".join(map(str, reading.errors)))
    return reading.deck


def read_with_problems(path: Path) -> Reading:
    """Raises UserError only for a fault of the whole file."""
    builder = _Builder(path)
    for count, item in enumerate(_entries(path), 1):
        _within(path, count, MAX_ROWS, "rows")
        builder.add(item)
        if len(builder.errors) >= MAX_ERRORS:
            return Reading(Deck(), (*builder.errors, Problem(str(path), "the rest was not read")))
    return builder.finish()


def _entries(path: Path) -> Iterator[Entry | Problem]:
    """Goes by content, as extensions mislead: Excel calls a sheet with tabs ".txt"."""
    data = read_limited(path, MAX_FILE_BYTES)
    if data.startswith(_ZIP):
        from voicegm.cards.xlsx_deck import read_xlsx

        return read_xlsx(path, data)
    for start, advice in _FOREIGN.items():
        if data.startswith(start):
            raise UserError(f"{path}: {advice}")
    # A spreadsheet may export a million empty rows after the last one that is used.
    text = decode(path, data).rstrip(",;\t \n")
    if not text:
        raise UserError(f"{path}: the file is empty")
    _within(path, text.count("\n"), MAX_ROWS, "rows")
    as_text = path.suffix.lower() not in (".csv", ".tsv") and is_text_deck(text)
    return read_text(path, text) if as_text else read_csv(path, text)


def _within(place: Path | str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise UserError(f"{place}: the deck has more than the limit of {limit:,} {things}")


@dataclass
class _Draft:
    place: str
    name: str
    description: str = ""
    picture: str = ""
    questions: dict[Question, str] = field(default_factory=dict)
    """With the place of each."""


class _Builder:
    """Gathers entries into cards. A card's rows need not be together, as when a sheet has been sorted."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._drafts: dict[str, _Draft] = {}
        self._current: _Draft | None = None
        self._members: dict[str, dict[str, None]] = {}
        self._member_count = 0
        self._places: dict[Card | tuple[Card, Question] | str, str] = {}
        self._warnings: list[Problem] = []
        self.errors: list[Problem] = []

    def _note(self, problem: Problem) -> None:
        (self.errors if problem.severity == "error" else self._warnings).append(problem)

    def add(self, entry: Entry | Problem) -> None:
        if isinstance(entry, Problem):
            self._note(entry)
        elif fault := _fault(entry):
            self._note(Problem(entry.place, fault))
            self._current = self._draft_for(entry) if entry.card else self._current
        else:
            if entry.members:
                self._add_members(entry)
            if entry.card or entry.description or entry.picture or entry.question:
                self._add_to_card(entry)

    def _add_members(self, entry: Entry) -> None:
        category = category_name(entry.category)
        known = self._members.setdefault(category, {})
        new = [member for member in split_list(entry.members) if member not in known]
        known.update(dict.fromkeys(new))
        self._member_count += len(new)
        _within(entry.place, self._member_count, MAX_MEMBERS, "category members")
        self._places.setdefault(category, entry.place)

    def _draft_for(self, entry: Entry) -> _Draft | None:
        """A row with no name stays on the card above, unless it describes another scene."""
        above = self._current
        if not entry.card and above and not _conflict(above, entry):
            return above
        if not (key := (entry.card or entry.description or entry.picture).casefold()):
            return None
        if key not in self._drafts:
            _within(entry.place, len(self._drafts) + 1, MAX_CARDS, "cards")
            self._drafts[key] = _Draft(entry.place, entry.card or f"card {len(self._drafts) + 1}")
        return self._drafts[key]

    def _add_to_card(self, entry: Entry) -> None:
        self._current = draft = self._draft_for(entry)
        if draft is None:
            self._note(Problem(entry.place, "this question comes before any card"))
        elif differing := _conflict(draft, entry):
            cause = f'card "{draft.name}" already has another {differing}. Give each card a name of its own'
            self._note(Problem(entry.place, cause))
        else:
            draft.description = draft.description or entry.description
            draft.picture = draft.picture or entry.picture
            if entry.question:
                self._add_question(draft, entry)

    def _add_question(self, draft: _Draft, entry: Entry) -> None:
        question = Question(entry.question, category_name(entry.category), _answers(entry))
        if question in draft.questions:
            self._note(Problem(entry.place, "the card has this question already", "warning"))
        draft.questions.setdefault(question, entry.place)

    def finish(self) -> Reading:
        """A faulty row may have held what a card lacks, so a lack is only reported when no row was faulty."""
        rows_were_sound = not self.errors
        references = self._picture_references()
        cards = []
        for draft in self._drafts.values():
            if lack := _lack(draft):
                if rows_were_sound:
                    self._note(lack)
                continue
            card = Card(
                draft.name, draft.description, tuple(draft.questions), references.get(draft.picture, "")
            )
            cards.append(card)
            self._places[card] = draft.place
            self._places.update({(card, question): place for question, place in draft.questions.items()})
        if not cards and not self.errors:
            self._note(Problem(str(self._path), "the deck has no cards"))
        categories = {name: tuple(members) for name, members in self._members.items()}
        return Reading(Deck(tuple(cards), categories), (*self.errors, *self._warnings), self._places)

    def _picture_references(self) -> dict[str, str]:
        references: dict[str, str] = {}
        for draft in self._drafts.values():
            if draft.picture and draft.picture not in references:
                try:
                    references[draft.picture] = picture_reference(self._path.parent, draft.picture)
                except UserError as error:
                    self._note(Problem(draft.place, str(error)))
        return references


def _fault(entry: Entry) -> str:
    for name, longest in _LONGEST.items():
        if len(getattr(entry, name)) > longest:
            return f'the text under "{name}" has more than the limit of {longest:,} characters'
    if entry.category.endswith("?"):
        return f'the category is "{entry.category}", so the cells have slipped. Is there a stray comma?'
    if entry.members and not entry.category:
        return "these members have no category"
    if entry.question and not entry.category:
        return f'the question "{entry.question}" has no category'
    if entry.category and not (entry.question or entry.answers or entry.members):
        return f'the category "{entry.category}" has no members and no question'
    if entry.answers and not entry.question:
        return "there is an answer here, but no question"
    if unspeakable := [answer for answer in _answers(entry) if not re.search(r"[^\W_]", answer)]:
        return f'the answer "{unspeakable[0]}" is not a word. For a nonsense question, give no answer'
    return ""


def _answers(entry: Entry) -> tuple[str, ...]:
    """People write "none" or a dash for no answer. But "none" is a fair answer to "How many?"."""
    is_zero = entry.answers.lower() == "none" and entry.category.lower().startswith("number")
    return () if _NO_ANSWER.fullmatch(entry.answers) and not is_zero else split_list(entry.answers)


def _conflict(draft: _Draft, entry: Entry) -> str:
    """Which of its description and picture the entry gives differently."""
    pairs = {"description": (draft.description, entry.description), "picture": (draft.picture, entry.picture)}
    differing = (name for name, (old, new) in pairs.items() if old and new and _gist(old) != _gist(new))
    return next(differing, "")


def _gist(text: str) -> str:
    return text.casefold().rstrip(".")


def _lack(draft: _Draft) -> Problem | None:
    has_scene = draft.description or draft.picture
    if not draft.questions and not has_scene:
        return Problem(
            draft.place, f'"{draft.name}" has no description or question, and is left out', "warning"
        )
    if not draft.questions:
        return Problem(draft.place, f'card "{draft.name}" has no questions')
    return (
        None if has_scene else Problem(draft.place, f'card "{draft.name}" needs a description or a picture')
    )
