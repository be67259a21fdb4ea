"""The ways to say an answer that a deck writes in one way: "1066", "Henry VIII", "(Claude) Monet"."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice, product

from voicegm.language.categories import bare, built_in, canonical, home
from voicegm.language.normalise import CURRENCIES, normalise
from voicegm.language.numbers import is_number_word, read_number, spell, spell_fraction, value_of
from voicegm.language.rewordings import rewordings
from voicegm.language.written import ENDINGS, RULERS, TITLES, UNITS, in_full, roman, unescape, write_out

_MOST_FORMS = 32
_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_ALSO = re.compile(r"(?:(?:or|also|accept|allow|aka|a\.k\.a)\b[.:]? *)+", re.IGNORECASE)
_REMARK = re.compile(r"(?:not|no|do|don't|in|of|on|at|from|for|by|as|with|about|approx\w*|plural)\b", re.I)
_SIGNED = re.compile(r"[⁰¹²³⁴-⁹^√+=\u00d7÷#♯♭]")
"""Without these signs an answer is another: "10²" is not 102, and "C#" is not C."""
_FRACTION = re.compile(r"(\d{1,3})/([1-9]\d{0,2})")
_PLAIN_UNITS = {name for name in UNITS.values() if " " not in name} - {"foot", "penny"}
_SAME = (
    *((short, long.lower()) for short, long in (*TITLES.items(), *ENDINGS.items())),
    *((short, f"{long}s") for short, long in UNITS.items() if short.isalpha() and long in _PLAIN_UNITS),
    *((f"{size}metres", f"{size}meters") for size in ("", "kilo", "centi", "milli")),
    ("litres", "liters"), ("kilograms", "kilos"), ("celsius", "centigrade"), ("percent", "per cent"),
    ("missus", "misses"), ("dollars", "bucks"), ("minus", "negative"),
)  # fmt: skip
_MEASURES = frozenset(
    {"percent", "feet", "pence", "years", "days"}
    | {f"{name.split()[0]}{ending}" for name in UNITS.values() for ending in ("", "s")}
    | {name for names in CURRENCIES.values() for name in names}
)


@lru_cache(maxsize=65536)
def forms(written: str) -> tuple[str, ...]:
    """Normalised and without an article, the most natural first."""
    text = in_full(unescape(written))
    if text.isalpha() and text.islower():
        return (bare(text),)
    spellings = [
        bare(spelling)
        for reading in (*bracket_readings(text), _with_brackets_read(text))
        for digits in _readings(reading)
        for spelling in (write_out(digits), "" if _SIGNED.search(digits) else digits)
    ]
    found = [form for spelling in _distinct(spellings) for form in _alternatives(spelling)]
    return _distinct([*found, *map(_without_measure, found)])[:_MOST_FORMS]


def all_forms(written: Iterable[str]) -> tuple[str, ...]:
    return _distinct(form for each in written for form in forms(each))


def is_amount(written: str) -> bool:
    return any(value_of(form) is not None for form in forms(written))


def rivals(written: str) -> tuple[str, ...]:
    """Wrong answers that differ only in a number. A recogniser that knows of none hears the right one."""
    parts = next(iter(forms(written)), "").split()
    place = next((place for place in reversed(range(len(parts))) if parts[place] in _numerals()), None)
    if place is None or len(parts) < 2 or roman(parts[place]):
        return ()
    number, is_count = _numerals()[parts[place]], is_number_word(parts[place])
    others = range(1, 10) if number < 10 else range(10, 20)
    swaps = (
        spell(str(other), "cardinal" if is_count else "ordinal")[0] for other in others if other != number
    )
    phrases = (" ".join([*parts[:place], swap, *parts[place + 1 :]]) for swap in swaps)
    return _distinct(form for phrase in phrases for form in ([phrase] if is_count else _alternatives(phrase)))


def _distinct(phrases: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, phrases)))


def bracket_readings(text: str) -> Iterator[str]:
    """Words in brackets may be left out. At the end they may also be another answer: "bicycle (bike)"."""
    brackets = list(_BRACKET.finditer(text))
    if not brackets:
        yield text
        return
    outside, last = _BRACKET.sub("", text), brackets[-1]
    yield outside
    if text[: last.start()].endswith(" ") and not text[last.end() :].strip(" ."):
        also = _ALSO.match(last[1])
        others = re.split(r" or |, |; |(?<!\d)/", last[1][also.end() if also else 0 :])
        yield from (each for each in others if also or not _only_explains(last[1], each, outside))


def _with_brackets_read(text: str) -> str:
    return _BRACKET.sub(lambda bracket: "" if _REMARK.match(bracket[1]) else bracket[1], text)


def _only_explains(bracket: str, inside: str, outside: str) -> bool:
    """As in "Mercury (planet)", "Paris (France)", "Titanic (1997)" and "cow (not bull)"."""
    first, second = home(bare(inside)), home(bare(outside))
    is_kind = canonical(inside) in built_in() or (
        outside.strip().istitle() and inside.islower() and not (first and first == second)
    )
    differs = first != second and ((first and second) or bool({"number", "country"} & {first, second}))
    is_figure = inside[:1].isdigit() and not outside[:1].isdigit() and second != "number"
    return bool(_REMARK.match(bracket) or is_kind or is_figure or differs)


def _readings(text: str) -> Iterator[str]:
    if fraction := _FRACTION.fullmatch(text.strip()):
        yield _in_parts(fraction)
    yield from rewordings(text)


def _in_parts(fraction: re.Match[str]) -> str:
    top, bottom = int(fraction[1]), int(fraction[2])
    return " ".join(spell_fraction(top, bottom)) if bottom > 1 else str(top)


def _alternatives(phrase: str) -> Iterator[str]:
    """Recognisers write "Mr. Bean" and "Henry VIII" as they please, whatever the deck has."""
    yield phrase
    value = value_of(phrase)
    if value is not None:
        yield from _same_value(value)
        return
    parts = phrase.split()
    choices: list[Iterable[str]] = [
        _same_words().get(word, (word,)) if parts[1:] else (word,) for word in parts
    ]
    if len(parts) > 1 and not is_number_word(parts[-2]) and (number := _numerals().get(parts[-1])):
        start = -2 if parts[-2] == "the" and len(parts) > 2 else -1
        if parts[start - 1] in RULERS or parts[-1] != spell(str(number), "ordinal")[0]:
            choices[start:] = [_ways_to_number(number)]
    yield from map(" ".join, islice(product(*choices), _MOST_FORMS))


def _same_value(value: Fraction) -> Iterator[str]:
    """The referee goes by value, but a recogniser needs the words."""
    whole, part = divmod(value, 1)
    if value == 0:
        yield "nothing"
    elif value > 0 and 1 < part.denominator <= 20:
        yield normalise(f"{whole or ''} {part}")
        if not whole and part.numerator == 1:
            yield spell_fraction(1, part.denominator)[-1]
        if 100 % part.denominator == 0:
            yield normalise(str(float(value)))


def _ways_to_number(number: int) -> list[str]:
    ordinal = spell(str(number), "ordinal")[0]
    return [f"the {ordinal}", ordinal, *(word for word, value in _numerals().items() if value == number)]


@cache
def _numerals() -> dict[str, int]:
    """Each word for the numbers that kings and sequels have."""
    letters = ("".join(each) for length in range(1, 6) for each in product("ivx", repeat=length))
    words = {spell(str(number), way)[0]: number for number in range(1, 21) for way in ("cardinal", "ordinal")}
    return words | {word: value for word in letters if (value := roman(word)) and value <= 20}


@cache
def _same_words() -> dict[str, tuple[str, ...]]:
    same: dict[str, tuple[str, ...]] = {}
    for pair in _SAME:
        for word in pair:
            same[word] = _distinct((word, *same.get(word, ()), *map(normalise, pair)))
    return same


def _without_measure(phrase: str) -> str:
    """The question has usually named the unit: "fifty" will do for "50%"."""
    parts = phrase.split()
    number = read_number(parts)
    has_measure = number and parts[number[1] :] and parts[number[1]] in _MEASURES
    is_all = has_measure and number and not any(read_number([word]) for word in parts[number[1] :])
    return " ".join(parts[: number[1]]) if number and is_all else ""
