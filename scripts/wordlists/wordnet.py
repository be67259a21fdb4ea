"""Reads what the builders need from WordNet 3.0's database files (Debian: wordnet-base)."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
PARTS = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_PART_OF_KEY = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}


@dataclass(frozen=True)
class Synset:
    lemmas: tuple[str, ...]
    parents: tuple[str, ...]
    children: tuple[str, ...]
    disparaging: bool


def _rows(name: str) -> Iterator[list[str]]:
    for line in (FOLDER / name).read_text(encoding="latin-1").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


@cache
def senses(part: str = "noun") -> dict[str, list[str]]:
    """Each lemma's synsets, commonest first."""
    return {row[0]: row[-int(row[2]) :] for row in _rows(f"index.{PARTS[part]}")}


@cache
def nouns() -> dict[str, Synset]:
    insults = {senses()[name][0] for name in ("ethnic_slur", "obscenity", "derogation")}
    insults |= set(senses()["obscenity"] + senses()["disparagement"])
    synsets = {}
    for row in _rows("data.noun"):
        end = 4 + 2 * int(row[3], 16)
        pointers = list(zip(row[end + 1 :: 4], row[end + 2 :: 4], strict=False))
        synsets[row[0]] = Synset(
            lemmas=tuple(row[4:end:2]),
            parents=tuple(target for symbol, target in pointers if symbol == "@"),
            children=tuple(target for symbol, target in pointers if symbol == "~"),
            disparaging=any(symbol == ";u" and target in insults for symbol, target in pointers),
        )
    return synsets


@cache
def uses() -> dict[str, Counter[tuple[str, int]]]:
    """How often each lemma was tagged in WordNet's corpus, by part of speech and sense rank from 0."""
    counts: dict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
    for key, number, count in _rows("cntlist.rev"):
        lemma, _, rest = key.partition("%")
        counts[lemma][_PART_OF_KEY[rest[0]], int(number) - 1] += int(count)
    return counts


@cache
def irregular(part: str) -> dict[str, str]:
    return {row[0]: row[1] for row in _rows(f"{PARTS[part]}.exc")}


def named(name: str) -> str:
    """The synset called "dog" (the first sense) or "dog.2"."""
    lemma, _, number = name.replace(" ", "_").partition(".")
    return senses()[lemma][int(number or 1) - 1]


def below(names: list[str]) -> set[str]:
    """The named synsets and all their kinds."""
    found: set[str] = set()
    waiting = [named(name) for name in names]
    while waiting:
        synset = waiting.pop()
        if synset not in found:
            found.add(synset)
            waiting += nouns()[synset].children
    return found
