"""Tells a sheet of picture cards from a plain quiz table, and reads either."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

from voicegm.cards import columns, quiz_columns, quiz_rows
from voicegm.cards.columns import HEADER_WITHIN, Header, Row
from voicegm.cards.entries import MAX_ROWS, Entry, Problem, within

NO_HEADER = (
    f"A sheet needs a row that names the columns {columns.EXPECTED}; or, for a plain quiz, question and "
    'answer, and perhaps "wrong 1", "wrong 2" and topic'
)


def find_header(path: Path, rows: Iterable[Row]) -> Header | None:
    """A complete header of cards, or else a quiz's, or else the nearest thing to the first."""
    head = list(itertools.islice(rows, HEADER_WITHIN))
    of_cards = columns.find_header(path, head)
    if of_cards and not of_cards.missing:
        return of_cards
    quiz = next(filter(None, itertools.starmap(quiz_columns.named, head)), None)
    if quiz and (quiz.known & {"wrong", "options"} or not (of_cards and of_cards.is_meant_for_scenes)):
        return quiz
    return of_cards


def guess_header(rows: Iterable[Row]) -> Header | None:
    return quiz_columns.unnamed(list(itertools.islice(rows, HEADER_WITHIN)))


def read_rows(place: str, header: Header, rows: Iterable[Row]) -> Iterator[Entry | Problem]:
    if not header.quiz:
        return columns.read_rows(place, header, rows)
    whole = list(itertools.islice(rows, MAX_ROWS + 1))
    within(place, len(whole), MAX_ROWS, "rows")
    return quiz_rows.read_rows(place, header, whole)
