"""Decides which word a player gave as their answer, mending typos and homophones on the way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegm.games.whatwhat.phrasing import Mention, is_small, is_talk, mentions
from voicegm.language import lexicon, wordlists
from voicegm.language.categories import Category, Relation, bare, category, home
from voicegm.language.inflect import singulars
from voicegm.language.lexicon import is_everyday
from voicegm.language.normalise import words
from voicegm.language.sounds import homophones, is_word, sound_alike

_NOUNS = ("noun", "mass", "plural")
_CLOSEST_FIRST: tuple[Relation, ...] = ("same", "narrower", "broader")
_FIRST_CLAUSE = re.compile(r"[^,.!;]+([,.!;])(?=\W+\w)")
_FAMILIAR_PRIOR = 0.03
"""Only members that people say this readily are taken for a homophone or a typo."""
_FAVOURITE_PRIOR = 0.5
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

    def answer(self, text: str) -> str | None:
        """The phrase to judge, which need not be a member. None for table talk."""
        whole = self._read(text)
        clause = _FIRST_CLAUSE.match(text)
        first = self._read(clause[0]) if clause else None
        if clause is None or first is None:
            return whole
        # Punctuation shows where a first answer ended: "Carrot, chicken". "Chicken! That's what I say".
        if first in self.category:
            return whole or (first if clause[1] != "," else None)
        return first if whole and home(first) and lexicon.kind_of(first) in _NOUNS else whole

    def relation(self, phrase: str) -> Relation:
        """What a phrase is to the closest right answer."""
        found = set()
        for answer in self.answers:
            relation = self.category.relation(phrase, answer)
            # With "top hat|hat" the author allows "hat", and does not make a cowboy hat right.
            if relation != "narrower" or self.category.relation(answer, self.answers[0]) != "broader":
                found.add(relation)
        return next((relation for relation in _CLOSEST_FIRST if relation in found), "other")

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

    def _read(self, text: str) -> str | None:
        if (exact := bare(text)) in self.category.priors:  # A deck's own answer may be any words at all.
            return exact
        found = list(mentions(words(text), self._known))
        members = [member for mention in found if (member := self._member(mention))]
        if members:
            # "The cat is riding a horse" names two animals, and the question was about one of them.
            return next((member for member in members if self._is_right(member)), members[0])
        return next(filter(None, map(self._outsider, found)), None)

    def _is_right(self, phrase: str) -> bool:
        return self.relation(phrase) in ("same", "narrower")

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
        return (term,) if term in self.category else tuple(term.split()[:1])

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
        if term in self.answers or (self._is_right(term) and not is_small(term)):
            return self.category.find(term) or term
        sounds = homophones(term) if alone else ()
        if right := next((other for other in sounds if other in self.answers), None):
            return right
        if term in self.category and not is_small(term):
            return self.category.find(term)
        if alike := next((other for other in sounds if self._stands_for(term, other)), None):
            return self.category.find(alike)
        mended = self._mend(term)
        return self.category.find(mended) if mended != term else None

    def _stands_for(self, word: str, homophone: str) -> bool:
        """A word more at home elsewhere keeps its meaning: "pair" is a pear, but "pear" is no pair."""
        if is_talk(word):
            return False
        if name := home(word):
            own = category(name).prior(word)
            return self._is_right(homophone) or own < _FAVOURITE_PRIOR <= self.category.prior(homophone)
        return self.category.prior(homophone) >= (_FAVOURITE_PRIOR if is_small(word) else _FAMILIAR_PRIOR)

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
        """Two nouns may name a job ("pizza maker"), but "lovely evening" is talk."""
        first = mention.terms[0]
        is_compound = len(mention.terms) == 2 and (home(first) or lexicon.kind_of(first) in _NOUNS)
        fits = kind in (*_NOUNS, *self.category.style.kinds)
        return " ".join(mention.terms) if is_compound and fits and self.category.style.open else None

    def _sounds_like_answer(self, word: str, kind: str) -> bool:
        if not kind or (kind == "other" and not is_everyday(word)):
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
        return OSA.distance(typo, word), -sound_alike(typo, word), -self.category.prior(word)


def _near(typo: str, candidates: Sequence[str]) -> list[str]:
    """One slip of a finger, or two where the word is long or still sounds right."""
    found = process.extract(typo, candidates, scorer=OSA.distance, score_cutoff=2, limit=None)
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
            if prior >= _FAMILIAR_PRIOR and " " not in phrase
        }
    )
