"""Gathers a table's rows into picture cards, and finds what stops them from being played."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from voicegm.cards.files import tables
from voicegm.cards.files.header import Header, Record, records
from voicegm.cards.files.mending import mended, unquoted, unspeakable, without_note
from voicegm.cards.files.tables import Problem, Reading, Table, split_list, tidy, too_long, within
from voicegm.cards.own_pictures import Pictures
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Card, Deck, Question

_LISTS = {"answers", "members"}
_NO_ANSWER = re.compile(r"[-\u2013\u2014]+|\W*(?:none|nonsense|n/a|what\W+what)\W*", re.IGNORECASE)
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_COLUMNS = "Cards need card, description, question, category and answers; a quiz, question and answer"


@dataclass
class _Draft:
    place: str
    name: str
    description: str = ""
    picture: str = ""
    questions: dict[Question, str] = field(default_factory=dict)
    """With the place of each."""

    def conflict(self, row: "_Draft") -> str:
        """Which of its description and picture a row gives differently."""
        if self.description and row.description and _gist(self.description) != _gist(row.description):
            return "description"
        # Two files may differ only in case. A card with a name has shown its first all along.
        is_same = self.picture == row.picture or (row.name and _gist(self.picture) == _gist(row.picture))
        return "picture" if self.picture and row.picture and not is_same else ""


def read_cards(sheets: Sequence[tuple[Table, Header]], folder: Path | None) -> Reading:
    if folder is None:
        raise UserError("This is a deck of picture cards, and the page edits only quizzes.")
    builder = _Builder(folder)
    for table, header in sheets:
        faults = list(_header_problems(table.place_of(header.number), header))
        for fault in faults:
            builder.note(fault)
        for record in () if any(fault.severity == "error" for fault in faults) else records(table, header):
            builder.add(record)
            if len(builder.errors) >= tables.MAX_ERRORS:
                return Reading(Deck(), (*builder.errors, Problem(table.place, "the rest was not read")))
    return builder.finish()


def _header_problems(place: str, header: Header) -> Iterator[Problem]:
    misspelt = header.misspelt
    for name in header.missing:
        advice = f'Is "{misspelt[name]}" misspelt?' if name in misspelt else _COLUMNS
        yield Problem(place, f'there is no column "{name}". {advice}')
    for name in sorted(misspelt.keys() - header.known - set(header.missing)):
        yield Problem(place, f'the column "{misspelt[name]}" is ignored. Did you mean "{name}"?', "warning")
    for name in sorted(header.known - _LISTS):
        if header.fields.count(name) > 1:
            yield Problem(place, f'there are two columns for "{name}"')


class _Builder:
    """A card's rows need not be together, as when a sheet has been sorted."""

    def __init__(self, folder: Path) -> None:
        self._pictures = Pictures(folder)
        self._drafts: dict[str, _Draft] = {}
        self._by_gist: dict[str, _Draft] = {}
        self._current: _Draft | None = None
        self._members: dict[str, dict[str, None]] = {}
        self._places: tables.Places = {}
        self._warnings: list[Problem] = []
        self.errors: list[Problem] = []

    def note(self, problem: Problem) -> None:
        (self.errors if problem.severity == "error" else self._warnings).append(problem)

    def add(self, record: Record) -> None:
        place, cells = record.place, defaultdict(str)
        for name, each in record.cells.items():
            cells[name] = "|".join(filter(tidy, each)).strip() if name in _LISTS else tidy(each[0])
        row = _Draft(place, unquoted(cells["card"]), unquoted(cells["description"]))
        row.picture = self._pictures.as_on_disk(unquoted(cells["picture"]))
        text, category = cells["question"], cells["category"]
        written, guesses = mended(cells["answers"], f"{text} {category}")
        self._warnings += (Problem(place, cause, "warning") for cause in guesses)
        members = split_list(without_note(cells["members"]))
        # People write "none" or a dash for no answer. But "none" is a fair answer to "How many?".
        is_zero = "|".join(written).lower() == "none" and category.lower().startswith("number")
        answers = () if _NO_ANSWER.fullmatch("|".join(written)) and not is_zero else written
        fault = record.fault or too_long(**cells) or _fault(text, category, bool(written), bool(members))
        if fault := fault or unspeakable(answers, "For a nonsense question, give no answer"):
            self.note(Problem(place, fault))
            self._current = self._draft_for(row) if row.name else self._current
            return
        # Autocorrect adds a capital and a full stop. "US state" keeps its capitals.
        category = category.rstrip(". ")
        if category in (category.upper(), category.capitalize(), category.title()):
            category = category.lower()
        if members:
            self._members.setdefault(category, {}).update(dict.fromkeys(members))
            within(place, sum(map(len, self._members.values())), tables.MAX_MEMBERS, "category members")
            self._places.setdefault(category, place)
        if row.name or row.description or row.picture or text:
            self._add_to_card(row, Question(text, category, answers))

    def _draft_for(self, row: _Draft) -> _Draft | None:
        """A row with no name stays on the card above, unless it describes another scene."""
        if not row.name and self._current and not self._current.conflict(row):
            return self._current
        if not (key := (row.name or row.description).casefold() or row.picture) or key in self._drafts:
            return self._drafts.get(key)
        # "Circus." is the card "Circus", unless it shows something else.
        if (alike := self._by_gist.get(_gist(key))) and not alike.conflict(row):
            return alike
        within(row.place, len(self._drafts) + 1, tables.MAX_CARDS, "cards")
        draft = _Draft(row.place, row.name or f"card {len(self._drafts) + 1}")
        self._by_gist[_gist(key)] = self._drafts[key] = draft
        return draft

    def _add_to_card(self, row: _Draft, question: Question) -> None:
        self._current = draft = self._draft_for(row)
        if draft is None:
            self.note(Problem(row.place, "this question comes before any card"))
        elif differing := draft.conflict(row):
            cause = f'card "{draft.name}" already has another {differing}. Give each card a name of its own'
            self.note(Problem(row.place, cause))
        else:
            draft.description = draft.description or row.description
            draft.picture = draft.picture or row.picture
            if question in draft.questions:
                self.note(Problem(row.place, "the card has this question already", "warning"))
            elif question.text:
                draft.questions[question] = row.place

    def finish(self) -> Reading:
        """A faulty row may have held what a card lacks, so a lack is only reported when no row was faulty."""
        rows_were_sound, cards = not self.errors, []
        for draft in self._drafts.values():
            if lack := _lack(draft):
                if rows_were_sound:
                    self.note(lack)
                continue
            try:
                picture = draft.picture and self._pictures.reference(draft.picture)
            except UserError as error:
                self.note(Problem(draft.place, str(error)))
                continue
            cards.append(card := Card(draft.name, draft.description, tuple(draft.questions), picture))
            self._places[card] = draft.place
            self._places.update({(card, question): place for question, place in draft.questions.items()})
        categories = {name: tuple(members) for name, members in self._members.items()}
        return Reading(Deck(tuple(cards), categories), (*self.errors, *self._warnings), self._places)


def _fault(question: str, category: str, has_answers: bool, has_members: bool) -> str:
    if category.endswith("?"):
        return f'the category is "{category}", so the cells have slipped. Is there a stray comma?'
    if not category and (has_members or question):
        return f'the question "{question}" has no category' if question else "the members have no category"
    if category and not (question or has_answers or has_members):
        return f'the category "{category}" has no members and no question'
    return "there is an answer here, but no question" if has_answers and not question else ""


def _gist(text: str) -> str:
    """Without what autocorrect changes: case, closing punctuation and the shape of quotation marks."""
    return text.casefold().translate(_STRAIGHT).rstrip(".!,;: ")


def _lack(draft: _Draft) -> Problem | None:
    has_scene = draft.description or draft.picture
    if not draft.questions and not has_scene:
        return Problem(draft.place, f'"{draft.name}" has nothing on it, and is left out', "warning")
    lacks = "has no questions" if has_scene else "needs a description or a picture"
    return None if draft.questions and has_scene else Problem(draft.place, f'card "{draft.name}" {lacks}')
