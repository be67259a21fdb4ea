"""Decides which word a player gave as their answer, mending typos and homophones on the way."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from voicegm.games.whatwhat.phrasing import Mention, counted, is_small, is_talk, mentions
from voicegm.games.whatwhat.typos import FAMILIAR_PRIOR, mend
from voicegm.language import lexicon
from voicegm.language.categories import Category, Relation, bare, built_in, canonical, category, home
from voicegm.language.forms import all_forms, forms, is_amount
from voicegm.language.inflect import singulars
from voicegm.language.lexicon import is_everyday
from voicegm.language.normalise import words
from voicegm.language.numbers import is_number_word, value_of
from voicegm.language.rude import BLEEP, clean
from voicegm.language.sounds import homophones
from voicegm.language.wordlists import key

_LONGEST_ANSWER = 500
"""Characters. More than this is a speech."""
_NOISES = re.compile(rf"\[[^\]]*\]|\*[a-z ]+\*|\b{BLEEP}\b", re.IGNORECASE)
"""Swearing, and how recognisers write what is not speech: [laughter], *coughs*."""
_LONGEST_TERM = 4
_LONGEST_GUESS = 9
"""Words. A longer sentence that holds no member of the category is talk."""
_ORDINAL = re.compile(r"\b(\w+ty) (first|second|third|\w+th)\b")
"""Is made one word, as "twenty first" is not twenty."""
_NOUNS = ("noun", "mass", "plural")
_CLOSEST_FIRST: tuple[Relation, ...] = ("same", "narrower", "broader")
_FIRST_CLAUSE = re.compile(r"[^,.!;]+([,.!;])(?=\W+\w)")
_FAVOURITE_PRIOR = 0.5
"""For words that fill any conversation: "for" may be four, but "you" is no ewe."""
_DESCRIBING = ("colour", "number")
"""Categories whose members stand before the noun: the red in "red panda"."""


@dataclass(frozen=True)
class Reader:
    category: Category
    answers: tuple[str, ...]
    """Normalised, and members of `category`."""
    names: Mapping[str, str] = field(default_factory=dict, compare=False)
    """How the deck writes each form of a right answer that takes no article: "Mr. Bean", "1066"."""

    def answer(self, text: str) -> str | None:
        """The phrase to judge, which need not be a member. None for table talk."""
        text = counted(text)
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

    def exactly(self, text: str, ways: Sequence[str]) -> str | None:
        """Which of `ways` was said word for word, as far as an ear can tell. "Mouse, no, mice" is mouse."""
        said = _with_zeros(words(text))
        for start in range(len(said)):
            spans = [" ".join(said[start:end]) for end in range(start + 1, len(said) + 1)]
            heard = {*map(key, spans), *homophones(said[start])}
            values = {value_of(span) for span in spans} - {None}
            if found := [way for way in ways if key(way) in heard or value_of(way) in values]:
                return max(found, key=len)
            if any(self.category.relation(said[start], way) == "same" for way in ways):
                break
        return None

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
        found = list(mentions(self._words(text), self._known))
        members = [member for mention in found if (member := self._member(mention))]
        if members:
            # "The cat is riding a horse" names two animals, and the question was about one of them.
            return next((member for member in members if self._is_right(member)), members[0])
        if len(words(text)) > _LONGEST_GUESS:
            return None
        return self._near_miss(exact) or next(filter(None, map(self._outsider, found)), None)

    def _words(self, text: str) -> tuple[str, ...]:
        """A long answer becomes one word, so that it is found inside a sentence as a short one is."""
        spoken = f" {' '.join(words(text))} "
        for answer in sorted(self.answers, key=len, reverse=True):
            if answer.count(" ") >= _LONGEST_TERM and value_of(answer) is None:
                spoken = spoken.replace(f" {answer} ", f" {key(answer)} ")
        if self.category.name == "number":
            spoken = re.sub(r"(?<! and) a (\w+)", _as_fraction, spoken)
            spoken = _ORDINAL.sub(r"\1\2", spoken)
        return _with_zeros(tuple(spoken.split()))

    def _near_miss(self, phrase: str) -> str | None:
        """ "Henry the seventh" is an answer where Henry VIII is right, though no list has him."""
        first, *rest = phrase.split() or [""]
        alike = (parts for parts in map(str.split, self.answers) if parts[0] == first and parts[1:])
        if self.category.listed or not rest or is_small(first) or is_small(rest[-1]) or is_talk(phrase):
            return None
        return phrase if any(len(rest) < len(parts) for parts in alike) else None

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
        return self.category.prior(homophone) >= (_FAVOURITE_PRIOR if is_small(word) else FAMILIAR_PRIOR)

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
        is_name = lexicon.kind_of(first) == "name" and not self.category.listed
        is_compound = len(mention.terms) == 2 and (is_name or home(first) or lexicon.kind_of(first) in _NOUNS)
        fits = kind in (*_NOUNS, *self.category.style.kinds)
        return " ".join(mention.terms) if is_compound and fits and self.category.style.open else None

    def _sounds_like_answer(self, word: str, kind: str) -> bool:
        if not kind or (kind == "other" and not is_everyday(word)):
            return len(word) > 2 and re.search("[aeiouy]", word) is not None
        takes_verbs = not self.category.listed or "verb" in self.category.style.kinds
        if takes_verbs and kind in map(lexicon.kind_of, self.answers):
            return True  # A verb is talk, unless the right answer is one too.
        if kind == "verb":
            return kind in self.category.style.kinds and word.endswith(("ing", "ed"))
        return kind in (*_NOUNS, *self.category.style.kinds) or (kind == "name" and not is_everyday(word))

    def _mend(self, word: str) -> str:
        return mend(word, self.category, self.answers, self._known)


def _as_fraction(found: re.Match[str]) -> str:
    """ "A third" is a number, which "third" is not."""
    value = value_of(f"one {found[1]}")
    return f" one {found[1]}" if value and value < 1 else found[0]


def _with_zeros(said: tuple[str, ...]) -> tuple[str, ...]:
    """The "oh" of "nineteen oh five" and "point oh one" is no hesitation."""
    return tuple(
        "zero"
        if word == "oh"
        and 0 < place < len(said) - 1
        and is_number_word(said[place + 1])
        and (is_number_word(said[place - 1]) or said[place - 1] == "point")
        else word
        for place, word in enumerate(said)
    )


def heard_and_said(text: str) -> tuple[str, str]:
    """The text as it may be shown, and what of it may hold an answer."""
    heard = clean(text[:_LONGEST_ANSWER]).strip()
    return heard, _NOISES.sub(" ", heard) if len(text) <= _LONGEST_ANSWER else ""


@lru_cache(maxsize=64)
def reader_for(name: str, answers: tuple[str, ...], own: tuple[str, ...]) -> Reader:
    """Takes the right answers and the category's own members as the deck writes them."""
    right = all_forms(answers)
    if right and canonical(name) not in built_in() and all(map(is_amount, answers)):
        name = "number"  # "Year" and "fraction" need no list.
    names = {form: each for each in answers if forms(each) and _is_name(each, name) for form in forms(each)}
    return Reader(category(name, {name: (*all_forms(own), *right)}), right, names)


def _is_name(written: str, asked: str) -> bool:
    is_marked = written[0].isupper() or any(map(str.isdigit, written))
    return (
        is_marked and "(" not in written and (is_amount(written) or forms(written)[0] not in category(asked))
    )
