"""The shipped dictionary: which words exist, how common they are, what kind they are and how they sound."""

import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).parent / "data" / "lexicon.tsv.gz"

_EVERYDAY_ZIPF = 3.3
_ARPABET = (
    "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
)
PHONEMES = dict(zip("a@^cWYeRAiEoOUubCdDfghJklmnNprsStTvwyzZ", _ARPABET.split(), strict=True))
"""Sounds are kept as one letter for each phoneme, so that string distances work on them."""


class Entry(NamedTuple):
    zipf: float
    """Log10 of its uses in a billion words: 7 for "the", 4 for "elephant", 2 for "aardvark"."""
    kind: str
    """Mostly a noun, mass (a noun with no plural), plural, adjective, verb, adverb, name or other."""
    sounds: tuple[str, ...]
    """The usual pronunciation first. Empty when the pronouncing dictionary lacks the word."""


@cache
def _rows() -> dict[str, str]:
    # Rows are parsed when they are asked for, which keeps loading quick and memory small.
    lines = gzip.decompress(PATH.read_bytes()).decode("ascii").splitlines()
    return dict(line.split("\t", 1) for line in lines if not line.startswith("#"))


def entry(word: str) -> Entry | None:
    row = _rows().get(word)
    if row is None:
        return None
    zipf, kind, sounds = row.split("\t")
    return Entry(float(zipf), kind, tuple(sounds.split()))


def kind_of(word: str) -> str:
    """The `Entry.kind` of a word; empty for one that the dictionary lacks."""
    found = entry(word)
    return found.kind if found else ""


def is_everyday(word: str) -> bool:
    """Whether a word is so common that no list would have missed it."""
    found = entry(word)
    return found is not None and found.zipf >= _EVERYDAY_ZIPF


@cache
def by_frequency() -> tuple[str, ...]:
    return tuple(_rows())


@cache
def spellings() -> dict[str, str]:
    """The words for each pronunciation, commonest first, with a space after each."""
    index: dict[str, str] = {}
    for word, row in _rows().items():
        for sound in row.rpartition("\t")[2].split():
            index[sound] = f"{index.get(sound, '')}{word} "
    return index
