"""Which words a child of about five knows by ear."""

import re
from functools import cache
from pathlib import Path

from voicegm.language.inflect import singulars
from voicegm.language.normalise import words

PATH = Path(__file__).parent / "data" / "early.txt"

_ENDING = re.compile(r"(?:ing|ed|est)$")


def child_knows(text: str) -> bool:
    """Whether a small child knows every word of a text, as it is written or heard."""
    return all(map(_knows, words(text)))


@cache
def _listed() -> frozenset[str]:
    return frozenset(line for line in PATH.read_text(encoding="utf-8").splitlines() if line[0] != "#")


def _knows(word: str) -> bool:
    word = word.removesuffix("'s")
    stem = _ENDING.sub("", word)
    stems = (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem))
    return not _listed().isdisjoint((word, *singulars(word), *(stems if word != stem and stem[2:] else ())))
