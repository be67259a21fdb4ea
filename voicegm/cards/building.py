"""Gathers a deck file's entries into cards, and finds what stops them from being played."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path

from voicegm.cards.entries import (
    MAX_CARDS,
    MAX_MEMBERS,
    MAX_TEXT,
    Entry,
    Problem,
    category_name,
    split_list,
    within,
)
from voicegm.cards.mending import mended
from voicegm.cards.own_pictures import as_on_disk, list_folder, picture_reference
from voicegm.core.deck import Card, Deck, Question
from voicegm.core.errors import UserError
from voicegm.language.written import write_out

_WORD = re.compile(r"[^\W_]")
_NO_ANSWER = re.compile(r"[-\u2013\u2014]+|\W*(?:none|nonsense|n/a|what\W+what)\W*", re.IGNORECASE)
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_LONGEST = {item.name: MAX_TEXT for item in fields(Entry) if item.name not in ("place", "quiz")} | {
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


@dataclass
class _Draft:
    place: str
    name: str
    description: str = ""
    picture: str = ""
    topic: str = ""
    quiz: bool = False
    questions: dict[Question, str] = field(default_factory=dict)
    """With the place of each."""


class Builder:
    """Gathers entries into cards. A card's rows need not be together, as when a sheet has been sorted."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._drafts: dict[str, _Draft] = {}
        self._by_gist: dict[str, _Draft] = {}
        self._listing = cache(list_folder)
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
            return
        if not _too_long(entry):
            entry, guesses = mended(entry)
            self._warnings += guesses
            if entry.picture:
                entry = replace(entry, picture=as_on_disk(self._path.parent, entry.picture, self._listing))
        if fault := _too_long(entry) or _fault(entry):
            self._note(Problem(entry.place, fault))
            self._current = self._draft_for(entry) if entry.card else self._current
        elif entry.quiz:
            self._add_quiz_question(entry)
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
        within(entry.place, self._member_count, MAX_MEMBERS, "category members")
        self._places.setdefault(category, entry.place)

    def _draft_for(self, entry: Entry) -> _Draft | None:
        """A row with no name stays on the card above, unless it describes another scene."""
        above = self._current
        if not entry.card and above and not _conflict(above, entry):
            return above
        if not (key := (entry.card or entry.description).casefold() or entry.picture):
            return None
        if key in self._drafts:
            return self._drafts[key]
        # "Circus." is the card "Circus", unless it shows something else.
        alike = self._by_gist.get(_gist(key))
        if alike and not _conflict(alike, entry):
            return alike
        self._by_gist[_gist(key)] = draft = self._new_draft(key, entry)
        return draft

    def _new_draft(self, key: str, entry: Entry) -> _Draft:
        within(entry.place, len(self._drafts) + 1, MAX_CARDS, "cards")
        self._drafts[key] = _Draft(entry.place, entry.card or f"card {len(self._drafts) + 1}")
        return self._drafts[key]

    def _add_quiz_question(self, entry: Entry) -> None:
        if "://" in entry.picture:
            self._note(Problem(entry.place, "the picture is a web address, and is left out", "warning"))
            entry = replace(entry, picture="")
        key = f"{entry.question}|{entry.answers}|{entry.options}|{entry.picture}"
        if key in self._drafts:
            self._note(Problem(entry.place, "the quiz has this question already", "warning"))
            return
        draft = self._new_draft(key, entry)
        draft.picture, draft.topic, draft.quiz = entry.picture, entry.topic, True
        question = Question(entry.question, "", split_list(entry.answers), split_list(entry.options))
        draft.questions[question] = entry.place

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
            picture = references.get(draft.picture, "")
            card = Card(draft.name, draft.description, tuple(draft.questions), picture, draft.topic)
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


def _too_long(entry: Entry) -> str:
    for name, longest in _LONGEST.items():
        if len(getattr(entry, name)) > longest:
            return f'the text under "{name}" has more than the limit of {longest:,} characters'
    return ""


def _fault(entry: Entry) -> str:
    if entry.quiz and entry.question and not entry.answers:
        return f'the question "{entry.question}" has no answer'
    if entry.category.endswith("?"):
        return f'the category is "{entry.category}", so the cells have slipped. Is there a stray comma?'
    if entry.members and not entry.category:
        return "these members have no category"
    if entry.question and not (entry.category or entry.quiz):
        return f'the question "{entry.question}" has no category'
    if entry.category and not (entry.question or entry.answers or entry.members):
        return f'the category "{entry.category}" has no members and no question'
    if (entry.answers or entry.quiz) and not entry.question:
        return "there is an answer here, but no question"
    said = split_list(f"{entry.answers}|{entry.options}") if entry.quiz else _answers(entry)
    if unspeakable := [
        answer for answer in said if not (_WORD.search(answer) or _WORD.search(write_out(answer)))
    ]:
        advice = "Write it as it is said" if entry.quiz else "For a nonsense question, give no answer"
        return f'the answer "{unspeakable[0]}" is not a word. {advice}'
    return ""


def _answers(entry: Entry) -> tuple[str, ...]:
    """People write "none" or a dash for no answer. But "none" is a fair answer to "How many?"."""
    is_zero = entry.answers.lower() == "none" and entry.category.lower().startswith("number")
    return () if _NO_ANSWER.fullmatch(entry.answers) and not is_zero else split_list(entry.answers)


def _conflict(draft: _Draft, entry: Entry) -> str:
    """Which of its description and picture the entry gives differently."""
    if draft.description and entry.description and _gist(draft.description) != _gist(entry.description):
        return "description"
    if not draft.picture or not entry.picture or draft.picture == entry.picture:
        return ""
    # Two files may differ only in case. A card with a name has shown its first all along.
    return "" if entry.card and _gist(draft.picture) == _gist(entry.picture) else "picture"


def _gist(text: str) -> str:
    """Without what autocorrect changes: case, closing punctuation and the shape of quotation marks."""
    return text.casefold().translate(_STRAIGHT).rstrip(".!,;: ")


def _lack(draft: _Draft) -> Problem | None:
    has_scene = draft.description or draft.picture or draft.quiz
    if not draft.questions and not has_scene:
        return Problem(
            draft.place, f'"{draft.name}" has no description or question, and is left out', "warning"
        )
    if not draft.questions:
        return Problem(draft.place, f'card "{draft.name}" has no questions')
    return (
        None if has_scene else Problem(draft.place, f'card "{draft.name}" needs a description or a picture')
    )
