"""What a word can be: its parts of speech, and whether it names a being, a place, a time or an abstraction.

The data is derived from WordNet by scripts/build_traits.py.
"""

import gzip
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

PATH = Path(__file__).parent / "data" / "traits.txt.gz"


class Trait(StrEnum):
    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"
    COMMON = "c"
    """It is more than a name."""
    BEING = "b"
    PLACE = "p"
    TIME = "t"
    USUALLY_VERB = "V"
    USUALLY_BEING = "B"
    USUALLY_PLACE = "P"
    USUALLY_TIME = "T"
    USUALLY_ABSTRACT = "A"
    """Nothing that could be drawn: an idea, a quality, an act."""


_OF_VERBS = frozenset({Trait.VERB, Trait.USUALLY_VERB, Trait.COMMON})
_OF_NOUNS = frozenset(Trait) - {Trait.VERB, Trait.USUALLY_VERB, Trait.ADJECTIVE, Trait.ADVERB}
_ENDINGS = (
    ("s", "", _OF_NOUNS | _OF_VERBS),
    ("es", "", _OF_NOUNS | _OF_VERBS),
    ("ies", "y", _OF_NOUNS | _OF_VERBS),
    ("men", "man", _OF_NOUNS),
    ("ed", "e", _OF_VERBS),
    ("ed", "", _OF_VERBS),
    ("ing", "e", _OF_VERBS),
    ("ing", "", _OF_VERBS),
)
"""An ending, what replaces it in the lemma, and which of the lemma's traits the longer word has."""
_SHORTEST_LEMMA = 2


@dataclass(frozen=True)
class WordTraits:
    traits: frozenset[Trait]
    """Empty for a word that WordNet does not know."""
    lemmas: frozenset[str]
    """The words that it is an inflection of."""

    def __contains__(self, trait: Trait) -> bool:
        return trait in self.traits


@lru_cache(maxsize=4096)
def look_up(word: str) -> WordTraits:
    """`word` is in lower case, and may be inflected, hyphenated, or a noun of two words."""
    traits, noun, verb = _row(word)
    if word in (noun, verb):  # WordNet's way of saying that "bed" and "gas" only look inflected.
        return WordTraits(traits, frozenset())
    guesses = [(word.removesuffix(end) + stem, kept) for end, stem, kept in _ENDINGS if word.endswith(end)]
    lemmas = set()
    for lemma, kept in [*guesses, (noun, _OF_NOUNS), (verb, _OF_VERBS)]:
        inherited = _row(lemma)[0] & kept
        if len(lemma) >= _SHORTEST_LEMMA and inherited & {Trait.NOUN, Trait.VERB}:
            lemmas.add(lemma)
            traits |= inherited
    return WordTraits(traits, frozenset(lemmas))


def _row(word: str) -> tuple[frozenset[Trait], str, str]:
    lines = _lines()
    at = bisect_left(lines, f"{word}\t")
    if at == len(lines) or not lines[at].startswith(f"{word}\t"):
        return frozenset(), "", ""
    _, traits, noun, verb = lines[at].split("\t")
    return frozenset(map(Trait, traits)), noun, verb


@cache
def _lines() -> list[str]:
    """Sorted lines are searched where they lie: building a dictionary would take ten times as long."""
    return gzip.decompress(PATH.read_bytes()).decode().split("\n")
