"""Numbers as they are said in an answer: counted up to, as a fraction, or with "oh" for zero."""

import re
from collections.abc import Callable

from voicegm.language.numbers import is_number_word, read_number, spell, value_of
from voicegm.language.phrases import clauses, without_asides

_COUNTING = re.compile(r"(?:let me count |let's count |i count |there's |there (?:is|are) )*(one .*)")
_ORDINAL = re.compile(r"\b(\w+ty) (first|second|third|\w+th)\b")
_A_PART = re.compile(r"(?<!and )\ba (\w+)")
_OH = re.compile(r"(\w+)[ -]oh[ -](?=(\w+))", re.IGNORECASE)


def counted(text: str, sounds_like: Callable[[str, str], bool]) -> str | None:
    """The last number of a count from one, as in "one, two, three ducks" or "one, two, free"."""
    counting = _COUNTING.fullmatch(
        " ".join(word for clause in clauses(without_asides(text)) for word in clause)
    )
    said, count = counting[1].split() if counting else [], 0
    while said:
        due = spell(str(count + 1))
        # "One too many" is no count, so a word that only sounds like a number needs more numbers round it.
        is_alike = (count > 1 or said[1:2] == ["three"]) and sounds_like(said[0], " ".join(due))
        if said[: len(due)] != due and not is_alike:
            break
        count, said = count + 1, said[len(due) :]
    following = read_number(said)
    return " ".join(spell(str(count))) if count > 1 and (not following or following[0] == count) else None


def with_whole_numbers(said: str) -> str:
    """Respells normalised words, so that "a third" is read as a number and "twenty first" not as twenty."""

    def as_fraction(found: re.Match[str]) -> str:
        value = value_of(f"one {found[1]}")
        return f"one {found[1]}" if value and value < 1 else found[0]

    return _ORDINAL.sub(r"\1\2", _A_PART.sub(as_fraction, said))


def with_zeros(text: str) -> str:
    """Respells the "oh" of "nineteen oh five" and "point oh one", which is no hesitation."""

    def spelt(found: re.Match[str]) -> str:
        before, after = found[1].lower(), found[2].lower()
        is_digit = is_number_word(after) and (is_number_word(before) or before == "point")
        return f"{found[1]} zero " if is_digit else found[0]

    return _OH.sub(spelt, text)
