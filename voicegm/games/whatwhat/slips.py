"""Finds the listed word behind a typo, or behind a small child's way of saying it."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voicegm.language import wordlists
from voicegm.language.categories import Category
from voicegm.language.inflect import singulars
from voicegm.language.sounds import commonness, is_word, phonemes, sound_alike

FAMILIAR_PRIOR = 0.03
"""Only members that people say this readily are taken for a homophone or a typo."""
_SHORTEST_TYPO = 4
_SHORTEST_FOR_TWO_SLIPS = 8
_SOUNDS_RIGHT = 0.85
_CHILD_SOUNDS = {"R": "W", "L": "W Y", "Y": "L", "TH": "F", "DH": "V D", "V": "B", "SH": "S", "CH": "T"}
"""What small children say in place of the sounds that they learn last."""
_UNVOICED = {"B": "P", "D": "T", "G": "K", "V": "F", "Z": "S"}
_FEWEST_TO_JUMBLE = 4
"""A word with fewer consonants than this is too easily another word with them in another order."""
_HARDLY_A_WORD = 0.35


def mend(word: str, asked: Category, answers: Sequence[str], known: Callable[[str], bool]) -> str:
    """The word that a typo stands for. A real word is never a typo, and is returned as it is."""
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


def is_childs_word(said: str, meant: str) -> bool:
    """Whether a small child might say `meant` like this: "fwog", "free" for three, or "hostipal"."""
    heard, right = phonemes(said), phonemes(meant)
    swapped = len(heard) == len(right) and all(
        one == other
        or one in _CHILD_SOUNDS.get(other, "").split()
        or (_is_vowel(one) and _is_vowel(other) and not is_real(said))
        for one, other in zip(heard, right, strict=True)
    )
    if swapped or is_real(said):
        return swapped and _consonants(heard) != _consonants(right)
    is_jumbled = len(_consonants(right)) >= _FEWEST_TO_JUMBLE and _jumble(heard) == _jumble(right)
    return is_jumbled or re.fullmatch(f"{re.escape(meant.removesuffix('e'))}.?(?:e?y|ie)", said) is not None


def is_real(word: str) -> bool:
    """Whether a word is common enough to be meant as itself. The dictionary also has "wabbit"."""
    return commonness(word) >= _HARDLY_A_WORD


def _is_vowel(sound: str) -> bool:
    return sound[0] in "AEIOU"


def _consonants(sounds: Sequence[str]) -> list[str]:
    return [sound for sound in sounds if not _is_vowel(sound)]


def _jumble(sounds: Sequence[str]) -> list[str]:
    return sorted(_UNVOICED.get(sound, sound) for sound in _consonants(sounds))


def _near(typo: str, candidates: Sequence[str]) -> list[str]:
    """The words that are one slip of a finger away, or two where the word is long or sounds right."""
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
