"""Which words a child of about five knows by ear."""

import re
from functools import cache
from pathlib import Path

from voicegm.core.deck import Question
from voicegm.language.categories import canonical
from voicegm.language.forms import forms
from voicegm.language.inflect import singulars
from voicegm.language.normalise import words

PATH = Path(__file__).parent / "data" / "early.txt"

_ENDING = re.compile(r"(?:ing|ed|est)$")
_HARD_KINDS = frozenset({"country", "day", "material", "month", "planet", "tree", "flower"})
"""Built-in categories of which a small child can seldom name a second member."""


def child_knows(text: str) -> bool:
    """Whether a small child knows every word of a text, as it is written or heard."""
    return all(map(_knows, words(text)))


def child_can_answer(question: Question) -> bool:
    """Whether a small child knows the question's words, its options, and one of its right answers."""
    if canonical(question.category) in _HARD_KINDS or not child_knows(question.text):
        return False
    # Decks list synonyms after the usual word, and a broader word after that would be too easy a test.
    needed = (*question.answers[:1], *question.options)
    return all(any(map(child_knows, forms(answer))) for answer in needed)


@cache
def _listed() -> frozenset[str]:
    return frozenset(line for line in PATH.read_text(encoding="utf-8").splitlines() if line[0] != "#")


def _knows(word: str) -> bool:
    word = word.removesuffix("'s")
    stem = _ENDING.sub("", word)
    stems = (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem))
    return not _listed().isdisjoint((word, *singulars(word), *(stems if word != stem and stem[2:] else ())))
