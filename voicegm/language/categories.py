"""Categories: who belongs, how readily people say each member, and which members mean the same."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Literal

from voicegm.language import wordlists
from voicegm.language.inflect import singulars
from voicegm.language.normalise import normalise, words
from voicegm.language.numbers import value_of
from voicegm.language.wordlists import Style, WordList, key

Relation = Literal["same", "narrower", "broader", "other"]
Members = Mapping[str, tuple[str, ...]]

_ARTICLES = ("a", "an", "the", "some")
_OWN_PRIOR = 0.5
"""A deck's author thought of these words, so players will too."""
_UNLISTED = Style(articles="some", open=True, kinds=("adjective", "name"))


@dataclass(frozen=True, eq=False)
class Category:
    """Its methods take normalised phrases, singular or plural."""

    name: str
    style: Style
    listed: bool
    """False when only a deck's own words are known."""
    _list: WordList

    @property
    def priors(self) -> Mapping[str, float]:
        """Every member, with how readily people say it: above 0, at most 1."""
        return self._list.priors

    def __contains__(self, phrase: str) -> bool:
        return self.find(phrase) is not None

    def find(self, phrase: str) -> str | None:
        """The member as the list spells it."""
        for form in (phrase, *singulars(phrase)):
            if member := self._list.phrases.get(key(form)):
                return form if form in self.priors else member
        first, _, rest = phrase.partition(" ")
        is_made = first in self.style.makers and home(rest)
        return phrase if is_made or (self.name == "number" and _value(phrase)) else None

    def prior(self, phrase: str) -> float:
        return self.priors.get(self.find(phrase) or "", 0)

    def relation(self, said: str, answer: str) -> Relation:
        """What `said` is to `answer`: a poodle is narrower than a dog."""
        if _forms(said) & _forms(answer):
            return "same"
        found = self._relation(said, answer)
        if found != "other" or (self.listed and self._both_built_in(said, answer)):
            return found
        # A deck's own word keeps the relatives that it has elsewhere: a puppy is a dog among pets too.
        others = (category(name) for name in (home(answer), home(said)) if name)
        return next((seen for each in others if (seen := each._relation(said, answer)) != "other"), "other")

    def _both_built_in(self, said: str, answer: str) -> bool:
        return said in category(self.name) and answer in category(self.name)

    def _relation(self, said: str, answer: str) -> Relation:
        first, second = self._meanings(said), self._meanings(answer)
        if not first or not second:
            return "other"
        if second & {*first, *self._list.loosely.get(key(self.find(said) or said), ())}:
            return "same"
        if self._above(first) & second:
            return "narrower"
        return "broader" if self._above(second) & first else "other"

    def _meanings(self, phrase: str) -> set[str]:
        if self.name == "number" and (value := _value(phrase)):
            return {value}
        member = self.find(phrase)
        return {self._list.meanings.get(key(member), member)} if member else set()

    def _above(self, meanings: set[str]) -> set[str]:
        found: set[str] = set()
        while meanings:
            meanings = {parent for each in meanings for parent in self._list.parents.get(each, ())} - found
            found |= meanings
        return found


def built_in() -> tuple[str, ...]:
    return tuple(wordlists.styles())


@lru_cache(maxsize=1024)
def canonical(name: str) -> str:
    """The built-in name for "Colors" or "Jobs"; for any other category, its name normalised."""
    plain = bare(name)
    for form in (plain, *singulars(plain)):
        if key(form) in _names():
            return _names()[key(form)]
    return plain


def category(name: str, extra: Members = MappingProxyType({})) -> Category:
    """The category of that name with a deck's own members, which `extra` holds by category."""
    return _category(canonical(name), own_members(name, extra))


def own_members(name: str, extra: Members) -> tuple[str, ...]:
    """What `extra` holds for a category, under any of its names."""
    wanted = _forms(canonical(name))
    return tuple(
        each for other, members in extra.items() if _forms(canonical(other)) & wanted for each in members
    )


def home(phrase: str) -> str | None:
    """The built-in category that a phrase most plainly belongs to."""
    for form in (phrase, *singulars(phrase)):
        if name := wordlists.homes().get(key(form)):
            return name
    return "number" if _value(phrase) else None


def bare(text: str) -> str:
    """Normalised, and without an article in front: "The Moon" is "moon"."""
    found = words(text)
    return " ".join(found[1:] if len(found) > 1 and found[0] in _ARTICLES else found)


@cache
def _names() -> dict[str, str]:
    styles = wordlists.styles().items()
    return {key(normalise(alias)): name for name, style in styles for alias in (name, *style.aliases)}


@lru_cache(maxsize=128)
def _category(name: str, own: tuple[str, ...]) -> Category:
    style = wordlists.styles().get(name)
    members = wordlists.load(name) if style else WordList()
    found = Category(name, style or _UNLISTED, style is not None, members.copy() if own else members)
    _add_own(found, filter(None, map(bare, own)))
    return found


def _add_own(found: Category, phrases: Iterable[str]) -> None:
    members = found._list
    for phrase in sorted(phrases, key=len):
        if phrase not in found:
            # "Birthday hat" is a kind of hat.
            parts = phrase.split()
            heads = (found._meanings(" ".join(parts[start:])) for start in range(1, len(parts)))
            members.parents[phrase] = tuple(next(filter(None, heads), ())) if found.name != "number" else ()
            members.add(phrase, phrase, _OWN_PRIOR)
        member = found.find(phrase) or phrase
        members.priors[member] = max(_OWN_PRIOR, members.priors.get(member, 0))


@lru_cache(maxsize=4096)
def _forms(phrase: str) -> frozenset[str]:
    return frozenset(key(form) for form in (phrase, *singulars(phrase)))


@lru_cache(maxsize=4096)
def _value(phrase: str) -> str:
    """One wording for each number, so that "a hundred and one" is "101". Empty for anything else."""
    value = value_of(phrase)
    return "" if value is None else normalise(str(value)) if str(value).isdigit() else str(value)
