"""Compares one written term with one that was said: a word with a word, a quantity with a quantity."""

import re
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

from rapidfuzz.distance import OSA, Prefix

from voicegm.games.whatwhat.quizmaster.names import are_synonyms
from voicegm.games.whatwhat.quizmaster.terms import (
    YEARS,
    Date,
    Quantity,
    Term,
    Terms,
    content,
    terms,
    unit_named,
    vocabulary,
    words_of,
)
from voicegm.language.inflect import singulars
from voicegm.language.sounds import homophones, is_word
from voicegm.language.traits import look_up

_ROUGHLY = Fraction(1, 10)
_CLOSELY = Fraction(1, 50)
_SHORTEST_TYPO = 5
_SHARED_ROOT = 0.7
_BRITISH = ((r"is(?=e|ing|ation)", "iz"), (r"(?<=...)our", "or"), (r"(?<=[bt])re(?=s?$)", "er"), ("ph", "f"))


class Match(IntEnum):
    OTHER = 0
    NEAR = 1
    """Only the table can tell."""
    PART = 2
    """Less was said, and nothing that conflicts. That is enough to pick an option."""
    SAME = 3


@dataclass(frozen=True)
class Asked:
    """What the question says."""

    terms: Terms
    given: frozenset[Term]
    """Its terms without the choices that it offers, as in "Which is bigger, Mars or Venus?"."""

    def has(self, *words: str) -> bool:
        return any(word in self.terms for word in words)

    def is_about_the_form_of(self, word: str) -> bool:
        """Whether it has another form of the word, as "What is the plural of mouse?" has of "mice"."""
        return word not in self.terms and any(_stems(word) & _stems(each) for each in words_of(self.terms))


@lru_cache(maxsize=64)
def read_question(text: str) -> Asked:
    read = tuple(term.removesuffix("'s") if isinstance(term, str) else term for term in terms(text))
    sides = ((read[:at], read[at + 1 :]) for at, term in enumerate(read) if term == "or")
    offered = {term for before, after in sides for term in content(before)[-1:] + content(after)[:1]}
    return Asked(read, frozenset(read) - offered)


def likeness(written: Term, said: Term, asked: Asked, *, is_rough: bool = False) -> Match:
    if written == said:
        return Match.SAME
    match written, said:
        case str(), str() if said not in asked.terms:
            return _of_words(written, said, asked)
        case Quantity(), Quantity():
            return _of_quantities(written, said, asked, is_rough)
        case Date(), Date() | Quantity():
            return _of_dates(written, said, asked)
        case Quantity(low, high), Date(year=year) if low <= year <= high:
            return Match.SAME if low == high else Match.NEAR
    return Match.OTHER


def _of_words(written: str, said: str, asked: Asked) -> Match:
    if said in homophones(written) or _american(said) == _american(written):
        return Match.SAME
    if _stems(written) & _stems(said):
        is_plural = written in singulars(said) or said in singulars(written)
        is_enough = is_plural or "ing" in (written[-3:], said[-3:])
        return Match.OTHER if asked.is_about_the_form_of(written) else Match.SAME if is_enough else Match.NEAR
    if are_synonyms(written, said):  # Baker Road is not Baker Street.
        return Match.SAME if written in vocabulary().titles else Match.NEAR
    if len(said) < _SHORTEST_TYPO:
        return Match.OTHER
    slips = OSA.distance(written, said)
    if slips == 1 and not is_word(said) and not asked.is_about_the_form_of(written):
        return Match.SAME
    shares_root = Prefix.normalized_similarity(written, said) >= _SHARED_ROOT
    is_misspelt = slips <= 2 and not (is_word(said) and is_word(written))
    return Match.NEAR if shares_root or is_misspelt else Match.OTHER


def _of_quantities(written: Quantity, said: Quantity, asked: Asked, is_rough: bool) -> Match:
    named = {unit for word in words_of(asked.terms) if (unit := unit_named(word))}
    implied = unit_named("ad") if written.low in YEARS and said.unit == unit_named("bc") else None
    unit = written.unit or (next(iter(named)) if len(named) == 1 else implied)
    low, high = said.low, said.high
    tolerance = _ROUGHLY if is_rough and written.low not in YEARS else 0
    if unit and said.unit and said.unit != unit:
        # "How many centimetres are in a metre?" is not answered by "a metre".
        named |= {term.unit for term in asked.terms if isinstance(term, Quantity) and term.unit}
        if said.unit.measures != unit.measures or said.unit in named:
            return Match.OTHER
        low, high = (each * said.unit.size / unit.size for each in (low, high))
        tolerance = max(tolerance, _CLOSELY)
    if (low, high) == (written.low, written.high):
        return Match.SAME
    is_within = written.low <= low <= high <= written.high or low <= written.low <= written.high <= high
    is_close = abs(low - written.low) <= written.low * tolerance and low == high
    return Match.NEAR if is_within or is_close or _rounds(written.low, low) else Match.OTHER


def _of_dates(written: Date, said: Date | Quantity, asked: Asked) -> Match:
    if isinstance(said, Quantity):
        if said.low == said.high == written.year != 0:
            return Match.PART if written.day and asked.has("date", "day") else Match.SAME
        return Match.PART if said.low == written.day != 0 else Match.OTHER
    fields = ((written.day, said.day), (written.month, said.month), (written.year, said.year))
    if any(first and second and first != second for first, second in fields):
        return Match.OTHER
    return Match.SAME if (written.day and said.day) or (written.year and said.year) else Match.PART


def _rounds(exact: Fraction, rough: Fraction) -> bool:
    """Whether `rough` is a long or fractional number rounded off. A year or a small count never is."""
    if exact == rough or (exact.denominator == 1 and exact < YEARS.stop):
        return False
    is_close = abs(exact - rough) <= abs(exact) * _CLOSELY
    return is_close and any(rough == round(exact, places) for places in range(-12, 6))


def _stems(word: str) -> set[str]:
    return {word, *singulars(word), *look_up(word).lemmas}


@lru_cache(maxsize=4096)
def _american(word: str) -> str:
    for pattern, spelling in _BRITISH:
        word = re.sub(pattern, spelling, word)
    return word.replace("'", "")
