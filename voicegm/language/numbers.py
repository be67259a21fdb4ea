"""Numbers as they are spoken, in both directions.

unicode-rbnf spells whole numbers and text2num reads them. This adds what they lack: fractions, years read
in pairs, dozens, and the scales above a billion.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from text_to_num import text2num

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

Number = tuple[Fraction, int]
"""A value, and the index of the first word after it."""

_HUGE = {"quintillion": 10**18, "quadrillion": 10**15, "trillion": 10**12}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9} | _HUGE
_LONGEST = 21
"""Digits that the scales can name. Longer numbers are read digit by digit."""
_MOST_WORDS = 40
_PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}
_CENTURIES = range(10, 22)


def spell(digits: str, way: Literal["cardinal", "ordinal", "numbering-year"] = "cardinal") -> list[str]:
    """A run of digits in words: "121" is one hundred twenty one, and "007" is zero zero seven."""
    if len(digits) > _LONGEST or (digits.startswith("0") and len(digits) > 1):
        return spell_each(digits)
    number = int(digits)
    for name, size in _HUGE.items():
        if number >= size:
            count, rest = divmod(number, size)
            return [*spell(str(count)), name, *(spell(str(rest), way) if rest else ())]
    return list(_spelt(number, way))


def spell_each(digits: str) -> list[str]:
    return [_spelt(int(digit), "cardinal")[0] for digit in digits]


def spell_fraction(top: int, bottom: int) -> list[str]:
    name = " ".join(spell(str(bottom), "ordinal")).removeprefix("one ")
    return [*spell(str(top)), *_PARTS.get(bottom, (name, f"{name}s"))[top != 1].split()]


@cache
def _engine() -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language("en")


@lru_cache(maxsize=4096)
def _spelt(number: int, way: str) -> tuple[str, ...]:
    return tuple(
        re.findall("[a-z]+", _engine().format_number(number, ruleset_names=[f"spellout-{way}"]).text)
    )


@cache
def _number_words() -> frozenset[str]:
    return frozenset({word for number in range(100) for word in spell(str(number))} | {"nought", *_SCALES})


@cache
def _denominators() -> dict[str, int]:
    """Those of one word, singular and plural."""
    bottoms = (*range(2, 21), *range(30, 101, 10), 1000)
    names = {spell_fraction(top, bottom)[-1]: bottom for bottom in bottoms for top in (1, 2)}
    return names | {"fourth": 4, "fourths": 4}


def is_number_word(word: str) -> bool:
    return word in _number_words()


def value_of(phrase: str) -> Fraction | None:
    """The value of a normalised phrase that is one number and nothing else."""
    parts = phrase.split()
    number = read_number(parts)
    return number[0] if number and number[1] == len(parts) else None


def read_number(words: Sequence[str]) -> Number | None:
    """The number that `words` begin with. "One two three" begins with one."""
    start = 1 if words and words[0] in ("minus", "negative") else 0
    first = _word(words, start)
    if not is_number_word(first) and first not in ("half", "quarter", "point"):
        return None
    said = tuple(words[:_MOST_WORDS])
    number = _year(said, start) or _fraction(said, start) or _mixed(said, start)
    if number is None:
        return None
    value, end = number
    if value.denominator > 1:  # "Half a million", "one point five billion".
        after = end + {"a": 1, "of": 2}.get(_word(said, end), 0)
        if scale := _SCALES.get(_word(said, after)):
            value, end = value * scale, after + 1
    return -value if start else value, end


def _word(words: Sequence[str], index: int) -> str:
    return words[index] if index < len(words) else ""


def _whole(words: tuple[str, ...], start: int) -> Number | None:
    end = start
    while is_number_word(_word(words, end)) or (end > start and _word(words, end) == "and"):
        end += 1
    values = ((_integer(words[start:stop]), stop) for stop in range(end, start, -1))
    return next(((Fraction(value), stop) for value, stop in values if value is not None), None)


@lru_cache(maxsize=4096)
def _integer(words: tuple[str, ...]) -> int | None:
    if "and" in (words[0], words[-1]) or any(
        word == "and" and before not in _SCALES for before, word in pairwise(words)
    ):
        return None
    if "zero" in words or "nought" in words:
        return 0 if len(words) == 1 else None
    for name in (*_HUGE, "dozen"):
        if name in words:
            before, after = words[: words.index(name)], words[words.index(name) + 1 :]
            after = after[1:] if after[:1] == ("and",) else after
            count, rest = _integer(before) if before else 1, _integer(after) if after else 0
            return None if count is None or rest is None else count * _SCALES[name] + rest
    try:
        return int(text2num(" ".join(word for word in words if word != "and"), "en"))
    except ValueError:
        return None


def _year(words: tuple[str, ...], start: int) -> Number | None:
    """Not a number said twice, or the next one after it, which are no years to most ears."""
    century = _whole(words[: start + 1], start)
    if century is None or century[0] not in _CENTURIES:
        return None
    padded = _word(words, start + 1) in ("oh", "zero")
    rest = _whole(words, start + 1 + padded)
    if rest is None or rest[0] not in (range(1, 10) if padded else range(10, 100)):
        return None
    is_counting = rest[1] == start + 2 and rest[0] - century[0] in (0, 1)
    return None if is_counting else (century[0] * 100 + rest[0], rest[1])


def _fraction(words: tuple[str, ...], start: int) -> Number | None:
    """Such as "three quarters" or "three over four", but not "twenty third"."""
    if _word(words, start) in ("half", "quarter"):
        return Fraction(1, _denominators()[words[start]]), start + 1
    top = (Fraction(1), start + 1) if _word(words, start) == "a" else _whole(words, start)
    if top is None:
        return None
    value, end = top
    name = _word(words, end)
    if name in _denominators() and (value == 1 or name.endswith("s") or name == "quarter"):
        return value / _denominators()[name], end + 1
    if name == "over" and (bottom := _whole(words, end + 1)) and bottom[0]:
        return value / bottom[0], bottom[1]
    return None


def _mixed(words: tuple[str, ...], start: int) -> Number | None:
    """A whole number, perhaps with a fraction or decimals after it."""
    whole = _whole(words, start)
    value, end = whole or (Fraction(0), start)
    if _word(words, end) == "and" and (part := _fraction(words, end + 1)):
        return value + part[0], part[1]
    digits, after = "", end + 1
    while _word(words, end) == "point" and (group := _decimals(words, after)):
        digits, after = digits + str(group[0]), group[1]
    return (value + Fraction(int(digits), 10 ** len(digits)), after) if digits else whole


def _decimals(words: tuple[str, ...], start: int) -> Number | None:
    """One digit, or two said as a number: "point seventy five"."""
    if _word(words, start) == "oh":
        return Fraction(0), start + 1
    groups = (_whole(words[: start + length], start) for length in (2, 1))
    return next((group for group in groups if group and group[0] < 100 and not _scaled(words, group)), None)


def _scaled(words: tuple[str, ...], number: Number) -> bool:
    return words[number[1] - 1] in _SCALES
