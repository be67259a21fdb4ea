"""Reads an answer, written or spoken, into terms: quantities, dates and plain words."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from voicegm.language.inflect import singulars
from voicegm.language.normalise import is_filler, words
from voicegm.language.numbers import is_number_word, read_number, spell
from voicegm.language.written import MONTHS, RULERS, roman, write_out

YEARS = range(1000, 2101)

Words = tuple[str, ...]

_MONTHS = {month.lower(): number for number, month in enumerate(MONTHS, 1)}
_BREAK = ","
"""Stands among the words wherever one number cannot run on into the next."""
_BETWEEN_NUMBERS = re.compile(
    r"[,;:](?!\d{3}\b)|(?<=\d) (?=\d)(?!\d+/|\d{3}\b)|(?<=\d(?:st|nd|rd|th)) (?=\d)"
)
_SPACED_THOUSANDS = re.compile(r"(?<!\d{4})(?<=\d) (?=\d{3}\b)")
_POWERS = {"squared": 2, "cubed": 3}


@dataclass(frozen=True)
class Unit:
    measures: str
    size: Fraction


@dataclass(frozen=True)
class Quantity:
    """A number, or a span of them such as "20 to 25" or "the 1960s"."""

    low: Fraction
    high: Fraction
    unit: Unit | None = None

    @property
    def is_count(self) -> bool:
        return self.low == self.high and not self.unit and str(self.low).isdigit()


@dataclass(frozen=True)
class Date:
    """What was left out is 0."""

    day: int
    month: int
    year: int


Term = Quantity | Date | str
Terms = tuple[Term, ...]


class Vocabulary(msgspec.Struct):
    little: frozenset[str]
    roughly: frozenset[str]
    distinguishing: frozenset[str]
    titles: frozenset[str]
    endings: frozenset[str]
    synonyms: tuple[str, ...]
    truth: dict[str, str]
    letters: dict[str, str]
    units: dict[str, dict[str, float]]


@cache
def vocabulary() -> Vocabulary:
    table = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    lists = {name: value.split() for name, value in table.items() if isinstance(value, str)}
    return msgspec.convert(table | lists, Vocabulary)


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    pieces = _BETWEEN_NUMBERS.split(_SPACED_THOUSANDS.sub("", write_out(text)))
    said = tuple(word for piece in pieces for word in (*words(piece), _BREAK))
    return tuple(term for term in _read(said) if term != _BREAK)


def content(read: Terms) -> Terms:
    """Without the words that add nothing. The last word always counts, as in "vitamin A" and "The Who"."""
    idle = vocabulary().little | vocabulary().roughly
    return (*(term for term in read[:-1] if term not in idle), *read[-1:])


def words_of(read: Sequence[Term]) -> list[str]:
    return [term for term in read if isinstance(term, str)]


def run_together(read: Terms) -> Terms:
    """Takes numbers that follow each other for the digits of one, as in "two oh six" and "twenty twenty"."""
    joined: list[Term] = []
    for term in read:
        last = joined[-1] if joined else ""
        if isinstance(term, Quantity) and isinstance(last, Quantity) and not last.unit:
            digits = f"{last.low}{term.low}"
            if digits.isdigit():
                joined[-1] = _exactly(Fraction(digits), term.unit)
                continue
        joined.append(term)
    return tuple(joined)


def unit_named(name: str) -> Unit | None:
    return next((_units()[form] for form in (name, *singulars(name)) if form in _units()), None)


def _read(said: Words) -> Iterator[Term]:
    start = 0
    while start < len(said):
        found = _date(said, start) or _quantity(said, start)
        term, start = found or (said[start], start + 1)
        if not (isinstance(term, str) and is_filler(term)):
            yield term


def _at(said: Words, place: int) -> str:
    return said[place] if 0 <= place < len(said) else ""


def _past(said: Words, place: int, *skipped: str) -> int:
    while _at(said, place) in skipped:
        place += 1
    return place


def _exactly(value: Fraction, unit: Unit | None = None) -> Quantity:
    return Quantity(value, value, unit)


def _date(said: Words, start: int) -> tuple[Date, int] | None:
    day, place = _day(said, start)
    place = _past(said, place, "of") if day else start
    if not (month := _MONTHS.get(_at(said, place))):
        return None
    end = place + 1
    if not day and not _year(said, end)[0]:
        day, after = _day(said, _past(said, end, "the"))
        end = after if day else end
    year, end = _year(said, end)
    return (Date(day, month, year), end) if day or year else None


def _day(said: Words, start: int) -> tuple[int, int]:
    """The day of the month, or 0, and the place after it."""
    for end in (start + 2, start + 1):
        number = _number(said[:end], start)
        if number and number[1] == end and number[0] in range(1, 32):
            return int(number[0]), end
    return 0, start


def _year(said: Words, start: int) -> tuple[int, int]:
    """The year that ends a date, or 0, and the place after it."""
    place = _past(said, start, _BREAK, "of", "in")
    if said[place : place + 2] == ("twenty", "twenty") and not is_number_word(_at(said, place + 2)):
        return 2020, place + 2
    number = _number(said, place)
    is_year = number and number[0] in YEARS and not is_number_word(_at(said, number[1]))
    return (int(number[0]), number[1]) if number and is_year else (0, start)


def _quantity(said: Words, start: int) -> tuple[Quantity, int] | None:
    if period := _decade(said, start):
        return period
    if not (number := _number(said, start)):
        return None
    low, end = number
    if _at(said, end) == "century" and said[end - 1] in _ordinals():
        return Quantity((low - 1) * 100, low * 100 - 1), end + 1
    if power := _POWERS.get(_at(said, end)):
        low, end = low**power, end + 1
    high = low
    link = "and" if _at(said, start - 1) == "between" else "to"
    if _at(said, end) == link and (other := _number(said, end + 1)):
        last = other[0] + (low // 100 * 100 if low in YEARS and other[0] < 100 else 0)
        high, end = (last, other[1]) if last > low else (high, end)
    unit, end = _unit(said, end)
    if unit and said[end : end + 3] == ("and", "a", "half"):
        return _exactly(low + Fraction(1, 2), unit), end + 3
    # "Two hours and ten minutes" is one amount.
    rest = _quantity(said, _past(said, end, "and", _BREAK)) if unit else None
    small = rest[0].unit if rest else None
    if unit and rest and small and small.measures == unit.measures and small.size < unit.size:
        return _exactly(low * unit.size / small.size + rest[0].low, small), rest[1]
    return Quantity(low, high, unit), end


def _number(said: Words, start: int) -> tuple[Fraction, int] | None:
    """A cardinal, an ordinal, or a Roman numeral after a name, with the place after it."""
    word, before = _at(said, start), _at(said, start - 1)
    if word in ("a", "an"):
        number = read_number(("one", *said[start + 1 :]))
        is_amount = number and (number[1] > 1 or _unit(said, start + 1)[0]) and not unit_named(before)
        is_era = _at(said, start + 1) == "d"
        return (number[0], start + number[1]) if number and is_amount and not is_era else None
    if word == "oh" and is_number_word(before) and is_number_word(_at(said, start + 1)):
        return Fraction(0), start + 1
    if re.fullmatch("[ivx]+", word) and (before in RULERS or (before and len(word) > 1)) and roman(word):
        return Fraction(roman(word) or 0), start + 1
    number = read_number(said[start:])
    end = start + (number[1] if number else 0)
    if last := _ordinals().get(_at(said, end)):
        ordinal = read_number((*said[start:end], last))
        if ordinal and start + ordinal[1] == end + 1:
            return ordinal[0], end + 1
    return (number[0], end) if number else None


def _decade(said: Words, start: int) -> tuple[Quantity, int] | None:
    """Such as "nineteen sixties", "sixties" or "eighteen hundreds"."""
    end = start
    while is_number_word(_at(said, end)):
        end += 1
    last = next(filter(is_number_word, singulars(_at(said, end))), "")
    is_twenties = (*said[start:end], last) == ("twenty", "twenty")
    number = (Fraction(2020), 2) if is_twenties else read_number((*said[start:end], last))
    if not last or not number or start + number[1] != end + 1 or number[0] % 10:
        return None
    first = number[0] + 1900 if 10 < number[0] < 100 else number[0]
    years = 100 if last == "hundred" else 10
    return (Quantity(first, first + years - 1), end + 1) if first in YEARS else None


def _unit(said: Words, start: int) -> tuple[Unit | None, int]:
    """Also reads the "an hour" of "half an hour"."""
    is_fraction = _at(said, start - 1) in ("half", "quarter", "quarters")
    first = _past(said, start, "of", "a", "an") if is_fraction else start
    for end in range(min(first + 3, len(said)), first, -1):
        if unit := unit_named(" ".join(said[first:end])):
            return unit, end
    return None, start


@cache
def _units() -> dict[str, Unit]:
    return {
        name: Unit(names if measures == "alone" else measures, Fraction(str(size)))
        for measures, sizes in vocabulary().units.items()
        for names, size in sizes.items()
        for name in names.split("|")
    }


@cache
def _ordinals() -> dict[str, str]:
    """The cardinal for each ordinal of one word."""
    numbers = map(str, (*range(1, 20), *range(20, 101, 10)))
    return {spell(number, "ordinal")[-1]: spell(number)[-1] for number in numbers}
