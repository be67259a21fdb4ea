"""Gives the rows of a quiz their meaning. A row that cannot be played is left out, with a warning."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from voicegm.cards.files import mending, options, tables
from voicegm.cards.files.header import Header, Record, records
from voicegm.cards.files.tables import Places, Problem, QuizItem, Reading, Table, lines_of, split_list, tidy
from voicegm.cards.own_pictures import Pictures
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.deck import Card, Deck, Question

LEFT_OUT = ". It is left out"

_CLOZE = re.compile(r"\{\{c(\d+)::(.+?)(?:::.*?)?\}\}")
_LISTS = ("options", "wrong", "also")
_INITIALS = {"T": "True", "F": "False", "Y": "Yes", "N": "No"}
_STATEMENT = re.compile(r"(?i)(?!.*\b(?:what|which|letter|symbol|note)\b)\S+ \S+ .+")
_LONGEST_BACK = 4
"""Words. A longer definition is better asked than shouted."""


def read_quiz(table: Table, header: Header, folder: Path | None) -> Reading:
    """Pictures are looked for in `folder`. Without one, as for an upload, they are left out."""
    if header.kind == "saved quiz":
        return as_deck([_as_saved(record) for record in records(table, header)], folder)
    top = table.place_of(header.number if any(header.cells) else header.number + 1)
    if len(header.of("question") + header.of("term")) > 1:
        raise UserError(f'{top}: there are two columns for "question"')
    if len(header.of("answers")) > 2 and not header.known & {"wrong", "options"}:
        raise UserError(f'{top}: no column says which of these answers is right. Add one called "correct"')
    entries, asked = [], set[str]()
    for entry in _entries(header, records(table, header)):
        entries.append(entry)
        asked.add(entry.question)
        tables.within(entry.place, len(asked), tables.MAX_CARDS, "cards")
    if "term" in header.fields and _are_definitions(entries):
        entries = [replace(each, question=each.answer, answers=(each.question,)) for each in entries]
    is_index = bool(re.search("(?i)index|idx", "".join(header.of("answers"))))
    is_numbered = any(re.match(r"(?i)answer \d", each) for each in header.of("options"))
    naming = options.naming_of(top, entries, is_index or is_numbered, is_index or table.unit == "item")
    problems = [Problem(top, cause, "warning") for cause in (header.guess, naming.warning) if cause]
    for entry in entries:
        naming.settle(entry)
        entry.answers, guesses = mending.mended("|".join(entry.answers + entry.also), entry.question)
        entry.options, more = mending.mended("|".join(entry.options), entry.question)
        problems += (Problem(entry.place, cause, "warning") for cause in guesses | more)
    return as_deck(entries, folder, problems)


def as_deck(entries: Sequence[QuizItem], folder: Path | None, known: Sequence[Problem] = ()) -> Reading:
    """Also sets the `fault` of each entry that cannot be played."""
    cards: dict[tuple[Question, str], Card] = {}
    places: Places = {}
    problems, pictures = list(known), folder and Pictures(folder)
    for entry in entries:
        entry.fault, picture, question = entry.fault or _fault(entry), "", _question(entry)
        if entry.picture and ("://" in entry.picture or not pictures):
            cause = "is a web address" if pictures else "cannot be kept on the page"
            problems.append(Problem(entry.place, f"the picture {cause}, and is left out", "warning"))
        elif entry.picture and pictures and not entry.fault:
            try:
                picture = pictures.reference(pictures.as_on_disk(entry.picture))
            except UserError as error:
                entry.fault = str(error)
        if (question, picture) in cards:
            entry.fault = "the quiz has this question already"
        if entry.fault:
            problems.append(Problem(entry.place, entry.fault + LEFT_OUT, "warning"))
            continue
        tables.within(entry.place, len(cards) + 1, tables.MAX_CARDS, "cards")
        cards[question, picture] = Card(f"card {len(cards) + 1}", "", (question,), picture, entry.topic)
        places[cards[question, picture]] = entry.place
    return Reading(Deck(tuple(cards.values())), tuple(problems), places, entries)


def _question(entry: QuizItem) -> Question:
    """An answer of true or false brings the other as its option."""
    if not entry.options and entry.answer.title() in ("True", "False"):
        return Question(entry.question, "", (entry.answer.title(),), ("True", "False"))
    return Question(entry.question, "", entry.answers, entry.options if entry.options[1:] else ())


def _fault(entry: QuizItem) -> str:
    if not entry.question:
        return f"there is {'an answer' if entry.answers else 'something'} here, but no question"
    if not entry.answers:
        return f'the question "{entry.question[:100]}" has no answer'
    if entry.options and not set(entry.answers) & set(entry.options):
        return f'the answer "{entry.answer[:100]}" is none of this question\'s options'
    offered = "|".join(entry.options)
    fault = tables.too_long(question=entry.question, answers=entry.answer, options=offered, topic=entry.topic)
    return fault or mending.unspeakable(entry.answers + entry.options, "Write it as it is said")


def _as_saved(record: Record) -> QuizItem:
    """The page saves each cell just as it is meant, with one answer or option to a line."""
    lines = defaultdict(tuple, {name: lines_of(*cells) for name, cells in record.cells.items()})
    question, topic = " ".join(lines["question"]), " ".join(lines["topic"])
    return QuizItem(record.place, question, lines["answers"], lines["options"], topic, record.fault)


def _entries(header: Header, rows: Iterator[Record]) -> Iterator[QuizItem]:
    heading = ""
    for record in rows:
        cells = {name: [*map(mending.without_markup, each)] for name, each in record.cells.items()}
        first = defaultdict(str, {name: tidy(each[0]) for name, each in cells.items()})
        question, topic, picture = first["question"] or first["term"], first["topic"], first["picture"]
        offered, wrong, also = (options.listed(cells.get(name, []), header.of(name)) for name in _LISTS)
        written = mending.without_note("|".join(cells.get("answers", [])))
        answers = split_list(written) or split_list("|".join(also))
        if not (question or answers or any(offered + wrong) or picture or record.fault):
            heading = topic or heading  # Anything else is an empty row that a template has numbered.
            continue
        if len(answers) == 1 and _STATEMENT.fullmatch(question) and {*offered} <= {"", *_INITIALS.values()}:
            answers = (_INITIALS.get(answers[0].upper(), answers[0]),)
        topic = topic.rpartition("::")[2] or heading
        entry = QuizItem(record.place, question, answers, offered, topic, record.fault)
        entry.picture, entry.wrong, entry.also = mending.unquoted(picture), wrong, also
        yield from _gaps(options.from_question(entry))


def _gaps(entry: QuizItem) -> Iterator[QuizItem]:
    """Anki writes "Frozen water is {{c1::ice}}", with a question for each number."""
    gaps = _CLOZE.findall(entry.question)
    for number in dict.fromkeys(number for number, _ in gaps):
        asked = _CLOZE.sub(r"\2", re.sub(rf"\{{\{{c{number}::.+?\}}\}}", "____", entry.question))
        yield replace(entry, question=asked, answers=(" and ".join(gap for at, gap in gaps if at == number),))
    if not gaps:
        yield entry


def _are_definitions(entries: Sequence[QuizItem]) -> bool:
    if not entries or any("?" in each.question or "____" in each.question for each in entries):
        return False
    fronts = median(len(each.question.split()) for each in entries)
    return median(len(each.answer.split()) for each in entries) > max(fronts, _LONGEST_BACK)
