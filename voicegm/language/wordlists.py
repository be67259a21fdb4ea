"""Reads the built-in category lists in decks/categories."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from voicegm.core.resources import shipped


@dataclass(frozen=True)
class Style:
    """How a category behaves. The fields are explained in index.toml."""

    aliases: tuple[str, ...] = ()
    noun: str = ""
    articles: Literal["always", "mostly", "some", "never"] = "always"
    open: bool = False
    overlaps: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    heads: tuple[str, ...] = ()
    makers: tuple[str, ...] = ()


@dataclass(frozen=True)
class WordList:
    """Meanings, each named after its commonest phrase, and the phrases that people use for them."""

    priors: dict[str, float] = field(default_factory=dict)
    """How readily people say each phrase: above 0, at most 1."""
    phrases: dict[str, str] = field(default_factory=dict)
    """The phrase that each `key` stands for."""
    meanings: dict[str, str] = field(default_factory=dict)
    """The meaning that each `key` has."""
    loosely: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What else people say each `key` for: "bike" will do for a motorbike."""
    parents: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The next broader meanings."""

    def add(self, phrase: str, meaning: str, prior: float) -> None:
        joined = key(phrase)
        self.priors.setdefault(phrase, prior)
        self.phrases.setdefault(joined, phrase)
        self.meanings.setdefault(joined, meaning)

    def copy(self) -> "WordList":
        return WordList(**{name: dict(table) for name, table in vars(self).items()})


def key(phrase: str) -> str:
    """A phrase without its spaces and apostrophes, which nobody can hear: "fire man" is "fireman"."""
    return phrase.replace(" ", "").replace("'", "")


def path_of(name: str) -> Path:
    return shipped("decks") / "categories" / f"{name.replace(' ', '-')}.tsv"


@cache
def _index() -> dict[str, Any]:
    return tomllib.loads((shipped("decks") / "categories" / "index.toml").read_text(encoding="utf-8"))


@cache
def styles() -> Mapping[str, Style]:
    return msgspec.convert(_index()["categories"], dict[str, Style])


@cache
def nouns(kind: Literal["mass", "unique"]) -> frozenset[str]:
    return frozenset(_index()[kind])


@cache
def load(name: str) -> WordList:
    """Each row is one meaning: its phrases, their priors and its parents, with `|` inside a column."""
    found = WordList()
    for row in path_of(name).read_text(encoding="utf-8").splitlines():
        if row.startswith("#"):
            continue
        phrases, priors, *parents = (column.split("|") for column in row.split("\t"))
        for phrase, prior in zip(phrases, priors, strict=True):
            if phrase.startswith("~"):
                found.loosely[key(phrase[1:])] = (*found.loosely.get(key(phrase[1:]), ()), phrases[0])
            else:
                found.add(phrase, phrases[0], float(prior))
        if parents:
            found.parents[phrases[0]] = tuple(parents[0])
    return found


@cache
def homes() -> Mapping[str, str]:
    """For the `key` of every listed phrase, the category in which people say it most readily."""
    best: dict[str, str] = {}
    priors: dict[str, float] = {}
    for name in styles():
        listed = load(name)
        for joined, phrase in listed.phrases.items():
            if listed.priors[phrase] > priors.get(joined, 0):
                best[joined], priors[joined] = name, listed.priors[phrase]
    return best
