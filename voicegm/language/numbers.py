"""Numbers as they are spoken, in both directions."""

from collections.abc import Sequence
from fractions import Fraction

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_UNITS = {word: value for value, word in enumerate(_SMALL.split())}
_TENS = {
    word: 10 * value
    for value, word in enumerate(
        ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), start=2
    )
}
_SCALES = {
    word: 1000**power
    for power, word in enumerate(
        ("thousand", "million", "billion", "trillion", "quadrillion", "quintillion"), start=1
    )
}
_MULTIPLIERS = {"dozen": 12, "hundred": 100}
_NAMES = {value: word for word, value in (_UNITS | _TENS).items()}
_LONGEST = 21
"""Digits that the scales can name. Longer numbers are read digit by digit."""
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}

NUMBER_WORDS = frozenset(_UNITS | _TENS | _SCALES | _MULTIPLIERS)


def spell(digits: str) -> list[str]:
    """A run of digits in words: "121" is one hundred twenty one, and "007" is zero zero seven."""
    if len(digits) > _LONGEST or digits.startswith("0"):
        return spell_each(digits)
    return _spell(int(digits))


def spell_each(digits: str) -> list[str]:
    return [_NAMES[int(digit)] for digit in digits]


def ordinal(word: str) -> str:
    return _ORDINALS.get(word) or (f"{word[:-1]}ieth" if word.endswith("y") else f"{word}th")


def _spell(number: int) -> list[str]:
    if number in _NAMES:
        return [_NAMES[number]]
    if number < 100:
        return [_NAMES[number - number % 10], _NAMES[number % 10]]
    name, size = next(
        ((name, size) for name, size in reversed(_SCALES.items()) if number >= size), ("hundred", 100)
    )
    count, rest = divmod(number, size)
    return [*_spell(count), name, *(_spell(rest) if rest else ())]


def read_number(words: Sequence[str]) -> tuple[Fraction, int] | None:
    """The number that `words` begin with, and how many words it takes. "One two three" begins with one."""
    start = 1 if words and words[0] in ("minus", "negative") else 0
    whole, end = _read_whole(words, start)
    if end == start:
        return None
    part, end = _read_fraction(words, end)
    return (whole + part) * (-1 if start else 1), end


def _read_whole(words: Sequence[str], start: int) -> tuple[int, int]:
    total = group = 0
    room = 100  # What may still be added: after "twenty", less than ten.
    end = start
    for index in range(start, len(words)):
        word = words[index]
        value = _UNITS.get(word, _TENS.get(word))
        if value is not None and value < room and (value or index == start):
            group, room = group + value, 10 if word in _TENS else 0
        elif word in _MULTIPLIERS and group < 100:
            group, room = (group or 1) * _MULTIPLIERS[word], 100
        elif word in _SCALES:
            total = total + group * _SCALES[word] if group else (total or 1) * _SCALES[word]
            group, room = 0, 100
        elif word == "and" and room == 100 and end == index > start:
            continue
        else:
            break
        end = index + 1
    return total + group, end


def _read_fraction(words: Sequence[str], start: int) -> tuple[Fraction, int]:
    if tuple(words[start : start + 3]) == ("and", "a", "half"):
        return Fraction(1, 2), start + 3
    part, end = Fraction(0), start
    if tuple(words[start : start + 1]) == ("point",):
        for place, word in enumerate(words[start + 1 :], start=1):
            if _UNITS.get(word, 10) > 9:
                break
            part, end = part + Fraction(_UNITS[word], 10**place), start + place + 1
    return part, end
