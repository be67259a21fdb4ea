"""The shipped dictionary: which words exist, how common they are, what kind they are and how they sound."""

import gzip
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from voicegm.language.packed import PackedRows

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


def _rows() -> Iterator[str]:
    """The dictionary's rows, with the commonest word first."""
    lines = gzip.decompress(PATH.read_bytes()).decode("ascii").splitlines()
    return (line for line in lines if not line.startswith("#"))


@cache
def _by_word() -> PackedRows:
    return PackedRows(_rows())


@cache
def _by_sound() -> PackedRows:
    columns = (row.split("\t") for row in _rows())
    return PackedRows(f"{sound}\t{word}" for word, _, _, sounds in columns for sound in sounds.split())


@lru_cache(maxsize=4096)
def entry(word: str) -> Entry | None:
    if not (rows := _by_word().find(word)):
        return None
    zipf, kind, sounds = rows[0].split("\t")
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
def commonest(count: int) -> tuple[str, ...]:
    return tuple(row.partition("\t")[0] for row in islice(_rows(), count))


def spellings(sound: str) -> list[str]:
    """The words with this pronunciation, commonest first."""
    return _by_sound().find(sound)
