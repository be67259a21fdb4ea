"""Finds which of a question's answers and options a player means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from voicegm.games.whatwhat.deck import Question
from voicegm.games.whatwhat.quizmaster.key import Key, main_part, read_key, without_explanation
from voicegm.games.whatwhat.quizmaster.likeness import Asked, Match, read_question
from voicegm.games.whatwhat.quizmaster.matching import compare
from voicegm.games.whatwhat.quizmaster.terms import (
    Date,
    Quantity,
    Terms,
    content,
    run_together,
    terms,
    vocabulary,
)
from voicegm.language.categories import bare
from voicegm.language.forms import all_forms, bracket_readings
from voicegm.language.normalise import normalise
from voicegm.language.numbers import is_number_word, spell
from voicegm.language.sounds import homophones
from voicegm.language.wordlists import key

_LONGEST_SHORTENED = 8
_REPEATED = re.compile(r"(?!twenty twenty)(.+?)(?: \1)+")
_TRUTH_WORDS = ("true", "false", "yes", "no", "verbs")
_DENIED = re.compile(r"(?:\bnot|n't) (?:true|false|correct|wrong)")


@dataclass(frozen=True, eq=False)
class Choice:
    """An answer or an option."""

    key: Key
    is_right: bool
    asked: Asked
    context: Terms
    """What may be said beside it: its own explanation, and the other right answers."""
    forms: tuple[str, ...]
    """The ways to say it in full."""
    places: tuple[str, ...]
    """The ways to name it by its letter or its place."""

    def match(self, text: str) -> Match:
        if self.key.truth is not None:
            return Match.SAME if _truth(without_explanation(text)) == self.key.truth else Match.OTHER
        found = (
            compare(written, said, self.asked, self.context)
            for said in _readings(text)
            for written in self.key.alternatives
        )
        return max((*found, Match.NEAR if self._is_its_explanation(text) else Match.OTHER))

    def _is_its_explanation(self, text: str) -> bool:
        """That may be another name for it, but one with a capital only places it: "Paris, France"."""
        _, _, rest = self.key.text.partition(self.key.alternatives[0])
        is_there = f" {bare(text)} " in re.sub(r"\W+", " ", f"{rest} ")
        return is_there and "not" not in self.context and not set(terms(text)) <= self.asked.given

    def short_forms(self, least: Match) -> Iterator[str]:
        """What a recogniser should listen for besides the forms, such as a surname."""
        parts = self.forms[0].split()
        cuts = range(1, len(parts)) if len(parts) <= _LONGEST_SHORTENED else ()
        ends = (" ".join(end) for cut in cuts for end in (parts[:cut], parts[cut:]))
        return (each for each in (*ends, "yes", "no") if self.match(each) >= least)

    def is_word_for_word(self, text: str) -> bool:
        """As far as an ear can tell."""
        heard = (normalise(text), bare(text), *homophones(bare(text)))
        return not set(map(key, heard)).isdisjoint(map(key, (*self.forms, *self.places)))


@lru_cache(maxsize=64)
def choices_of(question: Question) -> tuple[Choice, ...]:
    asked, letters = read_question(question.text), question.letters
    lettered = dict(zip(letters, question.options, strict=False))
    right = {each.casefold(): each for each in (lettered.get(each, each) for each in question.answers)}
    offered = {each.casefold() for each in question.options}
    all_right = tuple(term for each in question.answers for term in terms(each))
    found = []
    for place, written in enumerate(
        (*question.options, *(right[each] for each in right if each not in offered))
    ):
        is_option = place < len(question.options)
        read = read_key(written, question.text, whole=is_option)
        read = replace(read, alternatives=_unasked(read.alternatives, asked))
        forms = _unasked(all_forms((*read.alternatives, read.text)), asked)
        places = [*_by_letter(letters[place].lower() if letters and is_option else read.letter)]
        places += _by_place(place + 1, question.options) if is_option else ()
        context = terms(read.text) if question.options else all_right
        if forms and read.alternatives:
            found.append(Choice(read, written.casefold() in right, asked, context, forms, tuple(places)))
    return tuple(found)


def pick(choices: Sequence[Choice], said: str, thing: str) -> tuple[Choice | None, Match]:
    """`thing` is what was said without its asides. Both are tried, since an answer may look like an aside."""
    for whole in dict.fromkeys(key(plain(text)) for text in (said, thing) for plain in (normalise, bare)):
        named = [each for each in choices if whole in map(key, each.forms)]
        if choice := _only(named or [each for each in choices if whole in map(key, each.places)]):
            return choice, Match.SAME
    letter, _, rest = normalise(thing).removeprefix("option ").partition(" ")
    if choice := _only(
        [each for each in choices if letter in each.places and each.match(rest) >= Match.PART]
    ):
        return choice, Match.SAME
    matches = {each: each.match(thing) for each in choices}
    matches |= {each: Match.SAME for each in choices if said != thing and each.match(said) == Match.SAME}
    best = max(matches.values(), default=Match.OTHER)
    least = Match.SAME if best == Match.SAME else Match.NEAR
    return _only([each for each in choices if matches[each] >= least]), best


def how_it_is_judged(question: Question) -> str:
    """In a few words, for whoever writes the question."""
    right = [each for each in choices_of(question) if each.is_right]
    ways = [way for each in right for way in each.key.alternatives]
    if not right or right[0].key.truth is not None:
        return "True or false; yes and no count too" if right else ""
    if question.options:
        letters = dict(zip(question.options, question.letters, strict=False))
        return "Option " + " or ".join(letters.get(each, each) for each in question.answers)
    if len(ways) > 1:
        return f"Any one of: {', '.join(ways)}"
    read = terms(ways[0])
    if any(isinstance(term, Date) for term in read):
        return f"A date, in any wording: {ways[0]}"
    if isinstance(content(read)[0], Quantity):
        return f"A number, in any wording: {ways[0]}"
    if "and" in read[1:-1]:
        return f"All of these, in any order: {ways[0]}"
    enough = min(right[0].short_forms(Match.SAME), key=len, default="")
    return f'{ways[0]}; "{enough}" is enough' if enough else ways[0]


def _unasked(ways: tuple[str, ...], asked: Asked) -> tuple[str, ...]:
    """What the question itself says cannot win, as "gold" cannot for "Au (gold)"."""
    return tuple(way for way in ways if not set(terms(way)) <= asked.given) or ways


def _only(choices: Sequence[Choice]) -> Choice | None:
    """Words that fit both a right and a wrong option pick neither."""
    return choices[0] if len({each.is_right for each in choices}) == 1 else None


@lru_cache(maxsize=1024)
def _readings(text: str) -> tuple[Terms, ...]:
    """What was said, whole and then as a written answer is read. Words said twice over count once."""
    found = [terms(text), terms(main_part(next(bracket_readings(text)), "")), run_together(terms(text))]
    if repeated := _REPEATED.fullmatch(normalise(text)):
        found.append(terms(repeated[1]))
    found += (terms(alike) for alike in homophones(normalise(text)) if is_number_word(alike))
    return tuple(filter(None, dict.fromkeys(found)))


def _by_letter(letter: str) -> Iterator[str]:
    for spelling in vocabulary().letters.get(letter, letter).split("|") if letter else ():
        yield from (lead + spelling for lead in ("", "option ", "letter ", "answer ", "choice "))


def _by_place(number: int, options: Sequence[str]) -> Iterator[str]:
    ordinal, cardinal = " ".join(spell(str(number), "ordinal")), normalise(str(number))
    for place in (ordinal, *["last"] * (number == len(options))):
        yield from (f"{place} one", f"{place} option", f"{place} answer")
    yield f"option {cardinal}"
    if not any(isinstance(term, Quantity) for option in options for term in terms(option)):
        yield from (ordinal, f"number {cardinal}")


def _truth(text: str) -> bool | None:
    """What "yes it is", "not true" and "that's false" say. "True or false" and "no idea" say nothing."""
    ways, said = vocabulary().truth, normalise(text)
    if agrees := {name == "agree" for name in ("agree", "disagree") if re.fullmatch(ways[name], said)}:
        return agrees.pop()
    rest = re.sub(rf"\b(?:{'|'.join(ways[name] for name in _TRUTH_WORDS)})\b(?!')", "", said).split()
    for yes, no in (("true", "false"), ("yes", "no")):
        if found := {name == yes for name in (yes, no) if re.search(rf"\b(?:{ways[name]})\b", said)}:
            is_plain = len(found) == 1 and set(rest) <= vocabulary().little
            return found.pop() != bool(_DENIED.search(said)) if is_plain else None
    return None
