"""Finds the listed word that a typo stands for."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegm.language import wordlists
from voicegm.language.categories import Category
from voicegm.language.inflect import singulars
from voicegm.language.sounds import is_word, sound_alike

FAMILIAR_PRIOR = 0.03
"""Only members that people say this readily are taken for a homophone or a typo."""
_SHORTEST_TYPO = 4
_SHORTEST_FOR_TWO_SLIPS = 8
_SOUNDS_RIGHT = 0.85


def mend(word: str, asked: Category, answers: Sequence[str], known: Callable[[str], bool]) -> str:
    """A real word is never a typo."""
    if " " in word or is_word(word) or known(word):
        return word
    if word.endswith("'s"):
        return word[:-2]
    shortened = (re.sub(r"(.)\1{2,}", run, word) for run in (r"\1\1", r"\1"))
    if drawn_out := next((each for each in shortened if known(each)), None):
        return drawn_out
    if len(word) < _SHORTEST_TYPO or any(map(is_word, singulars(word))):
        return word

    def unlikeliness(meant: str) -> tuple[int, float, float]:
        return OSA.distance(word, meant), -sound_alike(word, meant), -asked.prior(meant)

    return min([*_near(word, answers), *_near(word, _single_words())], key=unlikeliness, default=word)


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
            if prior >= FAMILIAR_PRIOR and " " not in phrase
        }
    )
