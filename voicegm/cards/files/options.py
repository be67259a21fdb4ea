"""Reads a quiz question's options, and finds which of them its answer names."""

import ast
import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voicegm.cards.files.tables import QuizItem, tidy
from voicegm.core.errors import UserError
from voicegm.language.normalise import normalise
from voicegm.language.numbers import value_of
from voicegm.language.written import unescape

_KEY = re.compile(r"(?:option|answer|choice)?[ _]?\(?([a-h]|\d)[.)]?", re.IGNORECASE)
_LABEL = re.compile(r"^\(?([a-h])(?:[.):]| [-\u2013]) +", re.IGNORECASE)
_INLINE_LABEL = re.compile(r"[,;]? (?:or )?\(?([A-Ha-h])(?:\) ?|[.:] )")
_SEPARATORS = (r"[|\n]", ";", r",(?!\d{3}\b)", r" (?=\(?[B-Hb-h]\) )")
_SUMS_UP = re.compile(r"(?:all|none|both|neither)\b.*\b(?:above|these|them)\W*", re.IGNORECASE)
_FEWEST_TO_GIVE_AWAY = 4
_ALL_WRONG = "the answers are not among the options, so every option is taken for a wrong one"
_FROM_ONE = "no answer is 0, so the options are counted from 1. If they count from 0, name them by letters"
_UNCLEAR = "an answer could be an option's text or its place. Name the right option by its letter"


@dataclass(frozen=True)
class Naming:
    """How a whole table names its right options. One row cannot tell: "2" may be a place or a number."""

    by: Literal["number", "letter", "text", "nothing"]
    first: int = 1
    warning: str = ""
    gives_away: bool = False
    """The right option always stands in the same place."""

    def named(self, entry: QuizItem) -> tuple[str, ...]:
        ways = (_by_text(entry), _by_key(entry, self.first))
        usual, other = ways if self.by == "text" else ways[::-1]
        return () if self.by == "nothing" else usual or (() if entry.answer.isdigit() else other)

    def settle(self, entry: QuizItem) -> None:
        """Leaves the entry with its answers in words, and with the options that are read out."""
        offered, named = tuple(filter(None, entry.options)), self.named(entry)
        is_key = _KEY.fullmatch(entry.answer) and self.by == ("letter", "number")[entry.answer.isdigit()]
        if named:
            others = entry.answers if self.by == "text" and len(entry.answers) > len(named) else ()
            entry.answers, entry.options = named + others, _sorted(offered) if self.gives_away else offered
        elif entry.answers and (offered or is_key) and self.by != "nothing":
            entry.fault = entry.fault or f'the answer "{entry.answer}" is none of this question\'s options'
        else:
            right = {"", *map(_gist, entry.answers)}
            wrong = [each for each in offered + entry.wrong if _gist(each) not in right]
            entry.options = _sorted([*entry.answers[:1], *wrong]) if wrong else ()


def naming_of(place: str, entries: Sequence[QuizItem], expects_keys: bool, may_be_index: bool) -> Naming:
    """Options count from zero only where a 0 occurs. Raises UserError if the table could be read two ways."""
    rows = [each for each in entries if any(each.options) and each.answers]
    in_words = [each for each in rows if expects_keys or not any(map(str.isdigit, each.options))]
    first = 0 if any(each.answer == "0" for each in in_words) else 1
    found = [(each.answer, _by_key(each, first), _by_text(each)) for each in rows]
    keys, texts = sum(bool(key) for _, key, _ in found), sum(bool(text) for _, _, text in found)
    reaches_last = any(each.answer == str(sum(map(bool, each.options))) for each in rows)
    differ = any(key != text and (answer.isdigit() or (key and text)) for answer, key, text in found)
    if sum(bool(key or text) for _, key, text in found) * 2 < len(rows) and not expects_keys:
        return Naming("nothing", warning=_ALL_WRONG)
    is_tied, has_stray_zero = keys == texts and differ, ("0", (), ()) in found
    counts_both_ways = not first and keys > texts and reaches_last
    if has_stray_zero or counts_both_ways or (is_tied and first and not expects_keys):
        raise UserError(f"{place}: {_UNCLEAR}")
    naming = Naming("text", first)
    if keys > texts or (is_tied and expects_keys):
        in_digits = sum(answer[0].isdigit() for answer, key, _ in found if key) * 2 > keys
        warns = in_digits and first and may_be_index and not reaches_last
        naming = Naming("number" if in_digits else "letter", first, _FROM_ONE if warns else "")
    places = [each.options.index(named[0]) for each in rows if (named := naming.named(each))]
    return replace(naming, gives_away=len(places) >= _FEWEST_TO_GIVE_AWAY and len(set(places)) == 1)


def from_question(entry: QuizItem) -> QuizItem:
    """Takes "A) Emu B) Ostrich" off the end of a question, if the answer names one of them."""
    asked, *rest = _INLINE_LABEL.split(entry.question)
    split = replace(entry, question=asked, options=tuple(each.rstrip("?.") for each in rest[1::2]))
    is_lettered = rest[2:] and "abcdefgh".startswith("".join(rest[::2]).lower())
    return split if is_lettered and not any(entry.options) and Naming("letter").named(split) else entry


def listed(cells: Sequence[str], headings: Sequence[str]) -> tuple[str, ...]:
    """Under "wrong answers" a comma parts two of them. Under "wrong answer 1" it is part of one."""
    if len(cells) == 1 and not re.search(r"(?i)\d|answer\W*$", headings[0]):
        raw, text = cells[0].strip(), unescape(cells[0])
        cells = next((re.split(mark, text) for mark in _SEPARATORS if re.search(mark, text)), [text])
        if re.fullmatch(r"\[[^\[\]{}]*\]", raw):  # A script has written ["a", "b"].
            with contextlib.suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                cells = [str(item) for item in ast.literal_eval(raw)]
    found = tuple(map(tidy, cells))
    labels = "".join(label[1] if (label := _LABEL.match(each)) else "?" for each in found if each)
    return tuple(_LABEL.sub("", each) for each in found) if "abcdefgh".startswith(labels.lower()) else found


def _sorted(options: Sequence[str]) -> tuple[str, ...]:
    """In an order that gives nothing away, and is the same on paper as in play."""

    def rank(option: str) -> tuple[bool, bool, float, str]:
        is_denial, value = option.lower() in ("false", "no"), value_of(normalise(option))
        return bool(_SUMS_UP.fullmatch(option)), is_denial, float(value or 0), option.casefold()

    return tuple(sorted(options, key=rank))


def _gist(text: str) -> str:
    return text.strip().casefold().rstrip(".")


def _by_key(entry: QuizItem, first: int) -> tuple[str, ...]:
    """The options that the answer names as "B", "2" or "1, 3"."""
    keys = [_KEY.fullmatch(key) for key in re.split(r" ?[,;|&] ?| and ", entry.answer)]
    places = ["abcdefgh".find(k[1].lower()) if k[1].isalpha() else int(k[1]) - first for k in keys if k]
    found = tuple(entry.options[place] for place in places if 0 <= place < len(entry.options))
    return found if len(found) == len(keys) and all(found) else ()


def _by_text(entry: QuizItem) -> tuple[str, ...]:
    said = {_gist(text) for each in entry.answers for text in (each, _LABEL.sub("", each))}
    return tuple(option for option in entry.options if option and _gist(option) in said)
