"""Decides which words a player gave as their answer, supposing that they meant to give one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import dropwhile

from voicegm.games.whatwhat.slips import FAMILIAR_PRIOR, is_childs_word, is_real, mend
from voicegm.language.categories import Category, Relation, bare, built_in, canonical, category, home
from voicegm.language.counting import counted, with_whole_numbers, with_zeros
from voicegm.language.forms import all_forms, forms, is_amount
from voicegm.language.inflect import singulars
from voicegm.language.lexicon import is_everyday
from voicegm.language.normalise import words
from voicegm.language.numbers import value_of
from voicegm.language.phrases import (
    CORRECTIONS,
    NOUNS,
    SUBJECTS,
    NounPhrase,
    Words,
    clauses,
    complement,
    is_grammar,
    noun_phrases,
    terms,
    without_asides,
    word_class,
)
from voicegm.language.rude import BLEEP, clean
from voicegm.language.sounds import homophones
from voicegm.language.wordlists import key

_LONGEST_ANSWER = 500
"""A text of more characters than this is a speech, and no answer."""
_NOISES = re.compile(rf"\[[^\]]*\]|\*[a-z ]+\*|\b{BLEEP}\b", re.IGNORECASE)
"""Swearing, and how recognisers write what is not speech: [laughter], *coughs*."""
_CLOSEST_FIRST: tuple[Relation, ...] = ("same", "narrower", "broader")
_FAVOURITE_PRIOR = 0.5
"""A grammar word is taken only for a member this usual: "for" may be four, but "you" is no ewe."""
_DESCRIBING = ("colour", "number")
"""Categories whose members stand before the noun: the red in "red panda"."""


@dataclass(frozen=True)
class Found:
    answer: str
    """A member as its list spells it, or else the player's own phrase."""
    head: str
    """The term that the answer rests on, as it was said."""
    said: str = ""
    """The whole phrase with its article, where it is more than a noun: "under my bed"."""


@dataclass(frozen=True)
class Reader:
    category: Category
    answers: tuple[str, ...]
    """Normalised, and members of `category`."""
    names: Mapping[str, str] = field(default_factory=dict, compare=False)
    """How the deck writes each form of a right answer that takes no article: "Mr. Bean", "1066"."""

    def outright(self, text: str) -> str | None:
        """The member that is the whole of a text, or that a count from one ends on."""
        whole = bare(with_zeros(text))
        is_listed = whole in self.answers or (self._known(whole) and whole in self.category)
        if (is_listed or " " not in whole) and (member := self._as_member(whole, alone=True)):
            return member
        if is_listed:
            return self.category.find(whole)
        return counted(text, _sounds_like) if self.category.name == "number" else None

    def find(self, text: str) -> Found | None:
        """The first answer in a text, which need not be a member. None when it names nothing at all."""
        core = without_asides(with_zeros(text))
        if member := self.outright(core):
            return Found(member, bare(core))
        thoughts = [said for said in self._thoughts(core) if said[0] != "not"]
        for said, following in zip(thoughts, [*thoughts[1:], ("",)], strict=False):
            if found := self._member_in(said, alone=len(thoughts) == 1):
                return found
            # "Carrot, chicken" and "quokka, no, chicken" have had their one answer before the chicken.
            first = next(noun_phrases(complement(said), self._known), None)
            is_thing = first and first.is_alone and word_class(first.head) in (*NOUNS, "unknown")
            if first and is_thing and (home(first.head) or following[0] in CORRECTIONS):
                return self._outsider(said)
        outsiders = filter(None, map(self._outsider, thoughts))
        return max(outsiders, key=lambda found: word_class(found.head) != "vocative", default=None)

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
        said = words(with_zeros(text))
        for start in range(len(said)):
            spans = [" ".join(said[start:end]) for end in range(start + 1, len(said) + 1)]
            heard = {*map(key, spans), *homophones(said[start])}
            values = {value_of(span) for span in spans} - {None}
            if found := [way for way in ways if key(way) in heard or value_of(way) in values]:
                return max(found, key=len)
            if any(self.category.relation(said[start], way) == "same" for way in ways):
                break
        return None

    def may_belong(self, found: Found) -> bool:
        """Whether an answer outside the category's list might belong there all the same."""
        if not self.category.listed:
            return True
        if name := home(found.answer):
            return name in self.category.style.overlaps
        return self.category.style.open or self.is_unfamiliar(found)

    def is_unfamiliar(self, found: Found) -> bool:
        """Whether no list could be expected to have an answer, as with a rare word or a description."""
        return not home(found.answer) and (bool(found.said) or not is_everyday(found.head))

    def _known(self, phrase: str) -> bool:
        name = home(phrase)
        listed = self.category.find(phrase) or (name and category(name).find(phrase))
        if not listed or " " not in phrase:
            return bool(listed)
        # Spaces are not heard, but "a corn" is no acorn and "red one" is not redone.
        first, *_, last = phrase.split()
        return " " in listed or not (is_grammar(first) or is_grammar(last) or last in ("s", "one"))

    def _thoughts(self, text: str) -> Iterator[Words]:
        """The terms of each clause. A correction starts a new one even with no pause before it."""
        for clause in clauses(text):
            spoken = " ".join(clause)
            spoken = with_whole_numbers(spoken) if self.category.name == "number" else spoken
            said = terms(tuple(spoken.split()), self._known)
            starts = [at for at, term in enumerate(said) if at == 0 or term in CORRECTIONS]
            yield from (said[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))

    def _member_in(self, said: Words, *, alone: bool) -> Found | None:
        point = complement(said)
        if (
            alone
            and len(point) == 1
            and point != ("one",)
            and (word := self._as_member(point[0], alone=True))
        ):
            return Found(word, point[0])
        found = [
            (phrase, member)
            for phrase in noun_phrases(said, self._known)
            if not phrase.is_denied
            and (member := self._member_of(phrase, alone=alone and point[-1:] == phrase.terms))
        ]
        # "The cat is riding a horse" names two animals, and the question was about one of them.
        if len(found) > 1 and (point != said or found[0][0].after[0] == "of"):
            return next((member for _, member in found[:2] if self._is_right(member.answer)), found[1][1])
        return found[0][1] if found else None

    def _is_right(self, phrase: str) -> bool:
        return self.relation(phrase) in ("same", "narrower")

    def _member_of(self, phrase: NounPhrase, *, alone: bool) -> Found | None:
        said = phrase.terms
        if self.category.name in _DESCRIBING:
            said = tuple(term if term in self.category else term.split()[0] for term in said)
        for at, term in enumerate(said):
            member = self._as_member(term, alone)
            if member and not self._describes_next(term, said[at + 1 :]):
                return Found(member, term)
        return None

    def _describes_next(self, term: str, following: Words) -> bool:
        """Whether a member only describes the next one, as in "banana cake" and "giant squid"."""
        if term.endswith("'s") or word_class(term) == "vocative":
            return any(each in self.category for each in following)
        if not following or following[0] not in self.category:
            return False
        heads = self.category.style.heads
        if any(form in heads for form in (following[0], *singulars(following[0]))):
            return term not in heads and not any(form in heads for form in singulars(term))
        is_adjective = word_class(term) == "adjective" and "adjective" not in self.category.style.kinds
        return is_adjective or term in ("baby", "toy", self.category.name)

    def _as_member(self, term: str, alone: bool) -> str | None:
        """A word is taken for another that sounds like it only when it stands alone."""
        if term in self.answers or (self._is_right(term) and not is_grammar(term)):
            return self.category.find(term) or term
        sounds = homophones(term) if alone else ()
        if right := next((other for other in sounds if other in self.answers), None):
            return right
        if term in self.category and not is_grammar(term):
            return self.category.find(term)
        if alike := next((other for other in sounds if self._stands_for(term, other)), None):
            return self.category.find(alike)
        if is_grammar(term) or home(term) or (is_real(term) and not alone):
            return None
        mended = self._mend(term)
        meant = self.answers if is_real(term) or mended != term else (*self.answers, *self._favourites)
        childs = next((each for each in meant if is_childs_word(term, each)), None)
        return childs or (self.category.find(mended) if mended != term else None)

    @cached_property
    def _favourites(self) -> Words:
        return tuple(member for member, prior in self.category.priors.items() if prior >= _FAVOURITE_PRIOR)

    def _stands_for(self, word: str, homophone: str) -> bool:
        """A word more at home elsewhere keeps its meaning: "pair" is a pear, but "pear" is no pair."""
        if word_class(word) in ("interjection", "vocative", *SUBJECTS):
            return False
        if name := home(word):
            own = category(name).prior(word)
            return self._is_right(homophone) or own < _FAVOURITE_PRIOR <= self.category.prior(homophone)
        return self.category.prior(homophone) >= (_FAVOURITE_PRIOR if is_grammar(word) else FAMILIAR_PRIOR)

    def _outsider(self, said: Words) -> Found | None:
        """A plain noun is judged by itself, and a compound or a description as a whole."""
        said = tuple(dropwhile(lambda word: word_class(word) in ("interjection", "conjunction"), said))
        said = complement(said)
        first = next(noun_phrases(said, self._known), None)
        if first is None:
            action = next((word for word in said if word_class(word) == "verb"), None)
            return Found(" ".join(said), action, " ".join(said)) if action else None
        head, whole = self._mend(first.head), " ".join(said)
        is_compound = any(
            word_class(term) not in ("adjective", "number", "adverb") and term != first.head
            for term in first.terms
        )
        is_subject = NounPhrase(first.terms, first.before, ()).is_alone and first.after[:1] != ("and",)
        if (first.is_alone or (is_subject and home(head))) and not (is_compound and self.category.style.open):
            stands_alone = home(head) or not is_everyday(head)
            return Found(head if stands_alone else " ".join(first.terms), first.head)
        if home(head) and not self.category.style.open and not is_subject:
            return Found(head, first.head)
        return Found(bare(whole), first.head, whole)

    def _mend(self, word: str) -> str:
        return mend(word, self.category, self.answers, self._known)


def _sounds_like(said: str, meant: str) -> bool:
    return said in homophones(meant) or is_childs_word(said, meant)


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
