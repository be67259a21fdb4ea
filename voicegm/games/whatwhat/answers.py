"""Decides which word a player gave as their answer, mending typos and homophones on the way."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegm.games.whatwhat.phrasing import Mention, is_small, is_talk, mentions
from voicegm.language import lexicon, wordlists
from voicegm.language.categories import Category, category, home
from voicegm.language.inflect import singulars
from voicegm.language.sounds import homophones, is_word, sound_alike

_NOUNS = ("noun", "mass", "plural")
_EVERYDAY_ZIPF = 3.3
"""A list would hardly have missed a word as common as this."""
_HOMOPHONE_PRIOR = 0.03
_SMALL_HOMOPHONE_PRIOR = 0.5
"""For words that fill any conversation: "for" may be four, but "you" is no ewe."""
_SHORTEST_TYPO = 4
_SHORTEST_FOR_TWO_SLIPS = 8
_SOUNDS_RIGHT = 0.85
_DESCRIBING = ("colour", "number")
"""Categories whose members stand before the noun: the red in "red panda"."""


@dataclass(frozen=True)
class Reader:
    category: Category
    answers: tuple[str, ...]
    """Normalised, and members of `category`."""

    def answer(self, words: tuple[str, ...]) -> str | None:
        """The phrase to judge, which need not be a member. None for table talk."""
        found = list(mentions(words, self._known))
        members = [member for mention in found if (member := self._member(mention))]
        if members:
            # "The cat is riding a horse" names two animals, and the question was about one of them.
            return next((member for member in members if self._is_right(member)), members[0])
        return next(filter(None, map(self._outsider, found)), None)

    def is_doubtful(self, phrase: str) -> bool:
        """Whether a phrase outside the category might belong there all the same."""
        if not self.category.listed:
            return True
        return not home(phrase) and (self.category.style.open or not is_everyday(phrase))

    def _known(self, phrase: str) -> bool:
        name = home(phrase)
        listed = self.category.find(phrase) or (name and category(name).find(phrase))
        if not listed or " " not in phrase:
            return bool(listed)
        # Spaces are not heard, but "a corn" is no acorn and "red one" is not redone.
        parts = phrase.split()
        return " " in listed or not (is_small(parts[0]) or is_small(parts[-1]) or parts[-1] == "s")

    def _is_right(self, phrase: str) -> bool:
        return any(self.category.relation(phrase, answer) in ("same", "narrower") for answer in self.answers)

    def _member(self, mention: Mention) -> str | None:
        terms = mention.terms
        whole = " ".join(terms)
        if is_talk(whole) and whole not in self.category and (len(terms) > 1 or " " in whole):
            return None
        if self.category.name in _DESCRIBING:
            terms = tuple(part for term in terms for part in self._described(term))
        for index, term in enumerate(terms):
            member = self._as_member(term, alone=len(terms) == 1)
            if member and not self._describes_next(term, terms[index + 1 :]):
                return member
        return None

    def _described(self, term: str) -> tuple[str, ...]:
        return (term,) if term in self.category else tuple(term.split())

    def _describes_next(self, term: str, following: tuple[str, ...]) -> bool:
        """As in "banana cake", "giant squid" and "baby elephant". Otherwise the first word said counts."""
        if not following or following[0] not in self.category:
            return False
        heads = self.category.style.heads
        if any(form in heads for form in (following[0], *singulars(following[0]))):
            return term not in heads and not any(form in heads for form in singulars(term))
        is_adjective = lexicon.kind_of(term) == "adjective" and "adjective" not in self.category.style.kinds
        return self.category.name != "number" and (
            is_adjective or term in ("baby", "toy", self.category.name)
        )

    def _as_member(self, term: str, alone: bool) -> str | None:
        sounds = homophones(term) if alone else ()
        if right := next(
            (other for other in sounds if other in self.answers and not self._is_right(term)), None
        ):
            return right
        if term in self.category and not is_small(term):
            return term
        if self._is_right(term) and not is_talk(term):
            return term
        least = _SMALL_HOMOPHONE_PRIOR if is_small(term) else _HOMOPHONE_PRIOR
        if not is_talk(term) and (
            alike := next((each for each in sounds if self._prior(each) >= least), None)
        ):
            return alike
        mended = self._mend(term)
        return mended if mended != term and mended in self.category else None

    def _prior(self, phrase: str) -> float:
        return self.category.priors.get(self.category.find(phrase) or "", 0)

    def _outsider(self, mention: Mention) -> str | None:
        head = self._mend(mention.terms[-1])
        if mention.in_sentence or is_small(head) or is_talk(head) or is_talk(" ".join(mention.terms)):
            return None
        kind = lexicon.kind_of(head.rpartition(" ")[2])
        if name := home(head):
            is_remark = (
                mention.framed and not mention.article and kind not in _NOUNS and name not in _DESCRIBING
            )
            return None if is_remark else head
        if len(mention.terms) > 1 and not mention.article and kind:
            return self._unlisted_phrase(mention, kind)
        if (
            mention.framed
            and not mention.article
            and kind not in self.category.style.kinds
            and is_everyday(head)
        ):
            return None
        return head if self._sounds_like_answer(head, kind) else None

    def _unlisted_phrase(self, mention: Mention, kind: str) -> str | None:
        """ "Dog groomer" may be a job, but "lovely evening" is talk."""
        first = mention.terms[0]
        is_compound = len(mention.terms) == 2 and (home(first) or lexicon.kind_of(first) in _NOUNS)
        fits = kind in (*_NOUNS, *self.category.style.kinds)
        return " ".join(mention.terms) if is_compound and fits and self.category.style.open else None

    def _sounds_like_answer(self, word: str, kind: str) -> bool:
        if not kind:
            return len(word) > 2 and re.search("[aeiouy]", word) is not None
        if kind == "verb":
            return kind in self.category.style.kinds and word.endswith(("ing", "ed"))
        return kind in (*_NOUNS, *self.category.style.kinds) or (kind == "name" and not is_everyday(word))

    def _mend(self, word: str) -> str:
        """The listed word that a typo stands for. A real word is never a typo."""
        if " " in word or is_word(word) or self._known(word):
            return word
        if word.endswith("'s"):
            return word[:-2]
        shortened = (re.sub(r"(.)\1{2,}", run, word) for run in (r"\1\1", r"\1"))
        if drawn_out := next((each for each in shortened if self._known(each)), None):
            return drawn_out
        if len(word) < _SHORTEST_TYPO or any(map(is_word, singulars(word))):
            return word
        near = [*_near(word, self.answers), *_near(word, _single_words())]
        return min(near, key=lambda each: self._unlikeliness(word, each), default=word)

    def _unlikeliness(self, typo: str, word: str) -> tuple[int, float, float]:
        return OSA.distance(typo, word), -sound_alike(typo, word), -self._prior(word)


def is_everyday(phrase: str) -> bool:
    found = lexicon.entry(phrase)
    return found is not None and found.zipf >= _EVERYDAY_ZIPF


def _near(typo: str, words: Iterable[str]) -> list[str]:
    """One slip of a finger, or two where the word is long or still sounds right."""
    found = process.extract(typo, words, scorer=OSA.distance, score_cutoff=2, limit=None)
    return [
        word
        for word, slips, _ in found
        if sound_alike(typo, word) >= _SOUNDS_RIGHT
        or (word[0] == typo[0] and (slips == 1 or min(len(typo), len(word)) >= _SHORTEST_FOR_TWO_SLIPS))
    ]


@cache
def _single_words() -> tuple[str, ...]:
    """What a typo may stand for: listed words that people know well enough to misspell."""
    lists = (wordlists.load(name).priors.items() for name in wordlists.styles())
    return tuple(
        {
            phrase: None
            for priors in lists
            for phrase, prior in priors
            if prior >= _HOMOPHONE_PRIOR and " " not in phrase
        }
    )
