"""Rules on an answer to a quiz question, which has no category and may have options."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict, VerdictKind
from voicegm.games.whatwhat.answers import Reader, heard_and_said, reader_for
from voicegm.games.whatwhat.expecting import SHOUT, expecting
from voicegm.games.whatwhat.phrasing import is_shout, is_small, is_talk
from voicegm.language.categories import bare, home
from voicegm.language.forms import forms, short_names
from voicegm.language.lexicon import is_everyday, kind_of
from voicegm.language.normalise import is_filler, words
from voicegm.language.numbers import is_number_word, spell
from voicegm.language.rude import clean

_LONGEST_NAME = 3
_NO_CATEGORY = "answer"
_REASONS = {
    "talk": "that was no answer",
    "needless shout": "that question made perfect sense",
    "right": "{thing} is right",
    "not right": "{thing} is not the answer",
    "inexact": "that was close, but not the exact word",
    "wrong": "{thing} is perfectly wrong",
    "not wrong": "{thing} is right, and the die wanted wrong",
    "no option": "{thing} was not one of the choices",
}


@dataclass(frozen=True)
class QuizReferee:
    answers: tuple[str, ...]
    options: tuple[str, ...] = ()
    asks: Literal["right", "wrong"] = "right"
    exact: bool = False
    question: str = ""

    @property
    def secret(self) -> bool:
        return self.asks == "right"

    def expectation(self) -> Expectation:
        choices = self._choices()
        offered = [form for said in choices.forms.values() for form in said]
        # The recogniser must not lean to the right option, or it would answer for the player.
        asked = None if self.options else choices.readers[0].category
        return expecting(self.options or self.answers, asked, offered)

    def rule(self, text: str) -> Verdict:
        heard, said = heard_and_said(text)

        thing, choice, is_exact = self._choices().pick(said)

        def verdict(kind: VerdictKind, reason: str, thing: str = "") -> Verdict:
            return Verdict(kind, heard, clean(_REASONS[reason].format(thing=choice or thing)), thing)

        if is_shout(words(said)):
            return verdict("reject", "needless shout", SHOUT)
        if not thing:
            return verdict("ignore", "talk")
        if choice is None:
            return verdict("reject", "no option" if self.options else "not right", thing)
        is_right = choice in self.answers
        if is_right != (self.asks == "right"):
            return verdict("reject", "not wrong" if is_right else "not right", thing)
        if self.exact and not is_exact:
            return verdict("reject", "inexact", thing)
        return verdict("accept", self.asks, thing)

    def as_case(self) -> Mapping[str, object]:
        case = {"category": "", "answers": list(self.answers), "face": self.asks}
        return {**case, "options": list(self.options), "exact": self.exact, "question": self.question}

    def _choices(self) -> "_Choices":
        return _choices(self.answers, self.options, self.exact)


@dataclass(frozen=True)
class _Choices:
    forms: Mapping[str, tuple[str, ...]]
    """The ways to say each answer and option."""
    places: Mapping[str, str]
    """The options by "second one" and the like."""
    readers: tuple[Reader, ...]
    """The first knows the answer's own kind, with its synonyms. The last takes any name for an answer."""

    def pick(self, said: str) -> tuple[str, str | None, bool]:
        """What was given as an answer, the choice that it means, and whether in the deck's own words."""
        whole = bare(said)
        if named := next((choice for choice, ways in self.forms.items() if whole in ways), None):
            return whole, named, True
        if placed := self.places.get(whole):
            return self.forms[placed][0], placed, True
        thing = next(filter(None, (reader.answer(said) for reader in self.readers)), "") or _unknown_name(
            whole
        )
        reader = self.readers[0]
        meant = [
            choice
            for choice, ways in self.forms.items()
            if thing and any(reader.category.relation(thing, way) == "same" for way in ways)
        ]
        # Options may be one thing to a word list, as mouse and mice are. Then the very words decide.
        exactly = [(len(way), way, each) for each in meant if (way := reader.exactly(said, self.forms[each]))]
        if exactly:
            _, way, choice = max(exactly, key=lambda found: found[0])
            return way, choice, True
        return thing, meant[0] if meant else None, False


def _unknown_name(phrase: str) -> str:
    """A guess such as "van Gogh" is in no list, and must cost its player the answer all the same."""
    parts = phrase.split()
    if not 1 < len(parts) <= _LONGEST_NAME or any(
        is_small(word) or is_talk(word) or is_filler(word) for word in parts
    ):
        return ""
    return phrase if kind_of(parts[-1]) == "name" or not is_everyday(parts[-1]) else ""


@lru_cache(maxsize=64)
def _choices(answers: tuple[str, ...], options: tuple[str, ...], exact: bool) -> _Choices:
    full = {choice: forms(choice) for choice in (*answers, *options) if forms(choice)}
    short = {choice: () if exact else _short_ways(choice, bool(options)) for choice in full}
    # A short way to say one choice must not be part of another.
    counts = Counter(
        way
        for way in {way for ways in short.values() for way in ways}
        for ways in full.values()
        if any(f" {way} " in f" {form} " for form in ways)
    )
    ways = {choice: (*full[choice], *(way for way in short[choice] if counts[way] < 2)) for choice in full}
    offered = [option for option in options if option in ways]
    places = {f"{spell(str(n), 'ordinal')[0]} one": option for n, option in enumerate(offered, 1)}
    places |= {"last one": offered[-1]} if offered else {}
    said = tuple(way for each in ways.values() for way in each)
    kinds = dict.fromkeys((home(said[0]) or _NO_CATEGORY, _NO_CATEGORY)) if said else (_NO_CATEGORY,)
    return _Choices(ways, places, tuple(reader_for(kind, said, ()) for kind in kinds))


def _short_ways(choice: str, is_option: bool) -> tuple[str, ...]:
    """Nobody recites a long option in a race, so any word that is its own will do."""
    parts = forms(choice)[0].split()
    if not is_option or len(parts) < 2 or any(map(is_number_word, parts)):
        return short_names(choice)
    telling = (word for word in parts if len(word) > 2 and not is_small(word) and not is_talk(word))
    return tuple(dict.fromkeys((*short_names(choice), *telling)))
