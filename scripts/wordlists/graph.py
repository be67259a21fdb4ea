"""A category under construction: meanings, their phrases and their broader meanings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from voicegm.language.inflect import singulars
from voicegm.language.wordlists import key


@dataclass(eq=False)
class Meaning:
    phrases: list[str] = field(default_factory=list)
    also: list[str] = field(default_factory=list)
    """Phrases that chiefly mean something else."""
    parents: set[Meaning] = field(default_factory=set)

    def above(self) -> set[Meaning]:
        found: set[Meaning] = set()
        waiting = set(self.parents)
        while waiting:
            found |= waiting
            waiting = {parent for each in waiting for parent in each.parents} - found
        return found


@dataclass
class Graph:
    meanings: dict[str, Meaning] = field(default_factory=dict)
    """By the `key` of each phrase."""
    priors: dict[str, float] = field(default_factory=dict)

    def find(self, phrase: str) -> Meaning | None:
        return next(
            filter(None, (self.meanings.get(key(form)) for form in (phrase, *singulars(phrase)))), None
        )

    def add(self, phrase: str, prior: float, meaning: Meaning | None = None) -> Meaning:
        """A phrase that is here already, in any spacing or in the singular, keeps its meaning."""
        meaning = self.find(phrase) or meaning or Meaning()
        self.meanings[key(phrase)] = meaning
        if phrase not in meaning.phrases:
            meaning.phrases.append(phrase)
        self.priors[phrase] = max(prior, self.priors.get(phrase, 0))
        return meaning

    def merge(self, kept: Meaning, gone: Meaning) -> None:
        if kept is gone:
            return
        kept.phrases += gone.phrases
        kept.also += gone.also
        kept.parents |= gone.parents
        self.meanings.update({key(phrase): kept for phrase in gone.phrases})
        for meaning in self.all():
            if gone in meaning.parents:
                meaning.parents = (meaning.parents - {gone}) | {kept}
        kept.parents.discard(kept)

    def link(self, child: Meaning, parent: Meaning) -> None:
        if child is not parent and child not in parent.above():
            child.parents.add(parent)

    def all(self) -> list[Meaning]:
        return list(dict.fromkeys(self.meanings.values()))

    def include(self, other: Graph, meanings: Iterable[Meaning], weight: float = 1) -> None:
        """Copy meanings from another category, with the links among them."""
        copies = {}
        for meaning in meanings:
            copy = next(filter(None, map(self.find, meaning.phrases[:1])), None) or Meaning()
            for phrase in meaning.phrases:
                self.add(phrase, other.priors[phrase] * weight, copy)
            copy.also += meaning.also
            copies[meaning] = copy
        for meaning, copy in copies.items():
            for parent in sorted(meaning.parents & copies.keys(), key=lambda each: each.phrases):
                self.link(copy, copies[parent])
