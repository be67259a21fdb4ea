"""Compares what was said with a written answer.

Saying less may count, saying something that conflicts never does, and the question's own words add nothing.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voicegm.games.whatwhat.quizmaster import names
from voicegm.games.whatwhat.quizmaster.likeness import Asked, Match, likeness
from voicegm.games.whatwhat.quizmaster.terms import (
    Quantity,
    Term,
    Terms,
    content,
    terms,
    vocabulary,
    words_of,
)
from voicegm.language.categories import home
from voicegm.language.lexicon import is_everyday, kind_of
from voicegm.language.normalise import normalise
from voicegm.language.phrases import NOUNS, is_grammar
from voicegm.language.sounds import sound_alike
from voicegm.language.traits import Trait, look_up
from voicegm.language.wordlists import key

_SOUNDS_RIGHT = 0.85
_SHORT_ANSWER = 4
"""Terms. In an answer no longer than this, one word in the place of another makes it something else."""
_CREATURES = ("animal", "bird", "insect")


def compare(written: str, said: Terms, asked: Asked, context: Terms = ()) -> Match:
    """`context` holds what the deck writes round the answer, which a player may add."""
    return _Comparison(written, content(terms(written)), content(said), said, asked, context).match()


@dataclass(frozen=True)
class _Comparison:
    text: str
    """The answer as it is written, where capitals show a name."""
    written: Terms
    said: Terms
    every_word: Terms
    """What was said, with its little words."""
    asked: Asked
    context: Terms

    def match(self) -> Match:
        given = self.asked.given
        generic = {self.written[0]} & vocabulary().titles | {self.written[-1]} & vocabulary().endings
        is_echo = set(self.said) <= given and not set(self.written) <= set(self.asked.terms)
        is_hedged = "or" in self.said and not set(self.said) <= {*self.context, *self.written}
        if is_echo or is_hedged:
            return Match.OTHER
        if self._is_synonym():
            return Match.SAME
        pairs = self._pairs()
        found = [self.written[place] for place in pairs]
        if set(found) <= given | generic and len(found) < len(self.written):
            return self._without_overlap()
        # "New Mexico" is not made Mexico by standing in the question.
        is_quoted = _spelt(self.every_word) in _spelt(self.asked.terms)
        free = {*(() if is_quoted else given), *self.context} - {"not"}
        taken = [place for place, _ in pairs.values()]
        missing = [term for at, term in enumerate(self.written) if at not in pairs and term not in given]
        extra = [term for at, term in enumerate(self.said) if at not in taken and term not in free]
        order = self._by_order([place for place in taken if self.said[place] not in generic])
        return min(order, self._by_difference(found, missing, extra), *(each for _, each in pairs.values()))

    def _is_synonym(self) -> bool:
        # Nobody can hear a space: "tiggy winkle" is Mrs Tiggywinkle, and "di caprio" a surname.
        names_it = [self.written, _untitled(self.written), self.written[-1:] if self._is_person() else ()]
        if len(self.said) > 1 and key(_spelt(self.said)) in (key(_spelt(each)) for each in names_it):
            return True
        written, said = _spelt(terms(self.text)).removeprefix("the "), _spelt(self.said)
        is_word = len(self.said) == 1 and (is_grammar(said) or (len(said) > 2 and kind_of(said) in NOUNS))
        if key(said) == _initials(self.written) and self.text[0].isupper() and not is_word:
            return True
        if key(written) == _initials(self.said) and self.text.isupper():
            return True
        return not self.asked.is_about_the_form_of(written) and any(
            names.are_synonyms(each, other)
            for each in {written, _spelt(self.written)}
            for other in {said, _spelt(self.every_word).removeprefix("the ")}
        )

    def _pairs(self) -> dict[int, tuple[int, Match]]:
        """By its place, each written term that was said: where it was said, and how well it fits."""
        is_rough = not vocabulary().roughly.isdisjoint(terms(self.text))
        fits = sorted(
            (
                -(likeness(written, said, self.asked, is_rough=is_rough) or self._as_nickname(written, said)),
                place,
                at,
            )
            for place, written in enumerate(self.written)
            for at, said in enumerate(self.said)
        )
        pairs: dict[int, tuple[int, Match]] = {}
        for fit, place, at in fits:
            if fit and place not in pairs and all(at != other for other, _ in pairs.values()):
                pairs[place] = at, Match(-fit)
        return dict(sorted(pairs.items()))

    def _as_nickname(self, written: Term, said: Term) -> Match:
        if written != self.written[0] or len(self.said) < 2 or not self._is_person():
            return Match.OTHER
        is_short = said in names.other_forenames(str(written)) or str(written).startswith(str(said))
        return Match.NEAR if is_short else Match.OTHER

    def _by_order(self, places: list[int]) -> Match:
        if places == sorted(places):
            return Match.SAME
        if self.asked.has("order", "sequence", "score"):
            return Match.OTHER
        is_list = "," in self.text or not {"and", "of"}.isdisjoint((*terms(self.text), *self.every_word))
        is_numbered = len(words_of(self.written)) == len(self.written) - 1
        return Match.SAME if is_list or is_numbered else Match.NEAR

    def _by_difference(self, found: list[Term], missing: list[Term], extra: list[Term]) -> Match:
        """Goes by what was left out of the written answer, and what was added to it."""
        lacks_count = self.written[0] in missing and isinstance(self.written[0], Quantity)
        if lacks_count or not vocabulary().distinguishing.isdisjoint((*missing, *extra)):
            return Match.OTHER
        if missing and extra:
            is_swap = len(missing) == len(extra) == 1 and len(self.written) <= _SHORT_ANSWER
            is_swap = is_swap and (missing[0] in vocabulary().titles) == (extra[0] in vocabulary().titles)
            if is_swap or (_has_amount(missing) and _has_amount(extra)):
                return Match.OTHER
        missing, extra = self._needed(missing, found, self.written), self._needed(extra, found, self.said)
        if missing and extra:
            is_namesake = self._is_proper() and found == [self.written[-1]]
            return Match.OTHER if is_namesake or self._is_person() else Match.NEAR
        others, whole = (missing, self.written) if missing else (extra, self.said)
        # A word that stands where the other has its unit is another unit: "8 furlongs" is not 8 minutes.
        if others and self._are_counted(others, whole) and _has_unit(self.written) != _has_unit(self.said):
            return Match.SAME if _has_unit(whole) else Match.OTHER
        if not others or self._are_counted(others, whole) or self._are_forenames(others, whole):
            return Match.SAME
        # Half of "blue and yellow" is wrong, and anyone who lists several things would hit the right one.
        kinds = {home(term) if isinstance(term, str) else "number" for term in (*found, *others)}
        if len(kinds) == 1 and not kinds & {None, "place"} and (extra or "and" in terms(self.text)):
            return Match.OTHER
        if missing:
            return Match.SAME if self._is_last_noun(missing) else Match.PART
        return Match.NEAR

    def _needed(self, others: list[Term], found: list[Term], whole: Terms) -> list[Term]:
        """Leaves out a title, a kind or a region beside the name: Mount Everest, oak tree, Paris, France."""
        name, first, last = _spelt(found), str(whole[0]), str(whole[-1])
        idle = {each for each in (first, last) if names.is_kind_of(name, each)}
        if whole is self.written and self._is_proper() and home(name) not in (*_CREATURES, "country"):
            idle |= {first} & vocabulary().titles
        if home(name) in (None, "place", "planet", "character", "number"):
            idle |= {first} & vocabulary().titles | {last} & vocabulary().endings
            is_placed = whole is self.said and set(self.context) <= set(terms(self.text))
            is_region = home(last) == "country" or (
                self.asked.has("where") and Trait.USUALLY_PLACE in look_up(last)
            )
            idle |= {last} if is_placed and is_region and self.text[0].isupper() else set()
        return [term for term in others if term not in idle]

    def _are_counted(self, others: list[Term], whole: Terms) -> bool:
        """Whether the other words only name what a number counts, as in "206 bones"."""
        is_title = self.text.istitle() and len(self.written) > 2
        return isinstance(whole[0], Quantity) and not is_title and not _has_amount(others)

    def _is_last_noun(self, missing: list[Term]) -> bool:
        """Whether only the kind of thing was left off a telling name, as in "Golden Gate" and "Komodo"."""
        *name, last = map(str, self.written)
        is_telling = len(name) > 1 or not is_everyday(name[0])
        is_kind = kind_of(last) in NOUNS and is_everyday(last) and Trait.USUALLY_BEING not in look_up(last)
        is_one_thing = not re.search(r"'s |,|\d| (?:and|of|the|to) ", self.text) and not self._is_person()
        return missing == [last] and is_telling and is_kind and is_one_thing

    def _are_forenames(self, others: list[Term], whole: Terms) -> bool:
        name = _untitled(whole)
        if not self._is_proper() or not set(others) <= set(name[:-1]) or "and" in self.every_word:
            return False
        # A mouse is not Mickey Mouse, and Gordon Brown is no colour.
        kind = home(name[-1])
        is_creature = kind in _CREATURES and (home(" ".join(name)) or self.asked.has("animal"))
        is_common = kind not in (None, "place") and len(self.written) == 1
        is_thing = is_creature if whole is self.written else is_common and not self.asked.has("who")
        return not is_thing and (names.is_person(name) or (whole is self.written and names.is_surname(name)))

    def _without_overlap(self) -> Match:
        if _has_amount(self.written) or _has_amount(self.said):
            return Match.OTHER
        written, said = _spelt(self.written), _spelt(self.said)
        is_near = (
            names.is_kind_of(said, written)
            or _initials(self.written) == key(said)
            or _initials(self.said) == key(written)
            or (self.every_word[0] == "the" and self._is_person())
            or (not home(said) and not is_everyday(said) and sound_alike(said, written) >= _SOUNDS_RIGHT)
        )
        return Match.NEAR if is_near else Match.OTHER

    def _is_proper(self) -> bool:
        has_capital = self.text.split()[-1][0].isupper() or self.asked.has("who")
        return has_capital and "and" not in terms(self.text)

    def _is_person(self) -> bool:
        return self._is_proper() and names.is_person(_untitled(self.written))


def _has_unit(read: Terms) -> bool:
    return any(isinstance(term, Quantity) and term.unit for term in read)


def _has_amount(read: Sequence[Term]) -> bool:
    return len(words_of(read)) < len(read)


def _untitled(read: Terms) -> list[str]:
    name = [] if _has_amount(read) else words_of(read)
    return [word for word in name[:-1] if word not in vocabulary().titles] + name[-1:]


def _spelt(read: Sequence[Term]) -> str:
    """As one phrase, in which a whole number is in words again."""
    return " ".join(
        normalise(str(term.low)) if isinstance(term, Quantity) and term.is_count else str(term)
        for term in read
    )


def _initials(read: Terms) -> str:
    return "".join(word[0] for word in words_of(read)) if len(words_of(read)) > 1 else ""
