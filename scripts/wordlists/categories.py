"""Builds decks/categories/*.tsv from WordNet and the recipes in categories/.

A new category needs a recipe and a line in decks/categories/index.toml. A recipe has these keys:

    words           How people talk. These words and their relations outrank WordNet's.
    roots, without  WordNet nouns whose kinds are taken, and left out. `food.2` is the second sense.
    beside          WordNet nouns whose senses do not count against a word: salmon is an animal and a food.
    drop            Words not to take from WordNet.
    flat            WordNet may put no broader word over the recipe's own.
    includes        Categories that are part of this one.
    part_of         Another category, and then the members of it whose kinds make up this one.

The lines of `words` are written like this, and one that ends in a comma goes on:

    dog* = doggy = pooch, cat*    Synonyms. A star marks a word that comes first to mind.
    dog > poodle, puppy = pup     Narrower words.
    motorbike = ~bike             "Bike" will do for it, but chiefly means something else.

A common word is taken from WordNet only in its main sense, so a queen is no animal. Each member gets a prior
for hearing: 1 for a starred word, and otherwise from its frequency and the share of its uses in this sense.
"""

import math
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from scripts.wordlists import wordnet
from scripts.wordlists.graph import Graph, Meaning
from scripts.wordlists.lexicon import spelt, zipf
from voicegm.language import wordlists
from voicegm.language.inflect import plural
from voicegm.language.lexicon import kind_of
from voicegm.language.normalise import normalise
from voicegm.language.rude import is_rude

HEADER = (
    "# voicegm category, format 1: phrases, their priors, broader meanings. Sources and licences: NOTICE.txt"
)
RAREST_ZIPF = 1.3
COMMON_ZIPF = 3.6
"""A commoner word is taken only in its main sense: "queen" is no animal."""
GENUS_ZIPF = 2.7
"""A rarer capital at the start of a phrase is a Latin name: Morus nigra, but German shepherd."""
LEAST_SHARE = 0.3
SURE_ZIPF = 5.0
"""A sense that is used this often has the prior 1."""
STEEPNESS = 0.75
PHRASE_ZIPF = 1.5
"""Stands in for the frequency of a phrase, which wordfreq does not count."""
EVERYDAY_PRIORS = (0.04, 0.4)
PHRASE_PRIOR = 0.05
FAVOURITE_PRIOR = 1.0
INCLUDED_WEIGHT = 0.6


@dataclass
class Recipe:
    roots: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)
    flat: bool = False
    includes: list[str] = field(default_factory=list)
    part_of: list[str] = field(default_factory=list)
    drop: str = ""
    words: str = ""


@cache
def recipes() -> dict[str, Recipe]:
    files = sorted((Path(__file__).parent / "categories").glob("*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {name: Recipe(**recipe) for table in tables for name, recipe in table.items()}


def _prior(frequency: float) -> float:
    return min(1.0, 10 ** ((frequency - SURE_ZIPF) * STEEPNESS))


def _share(lemma: str, synsets: set[str]) -> float:
    """How much of a word's use is in these senses: tagged uses, and for want of them the order of senses."""
    tagged = wordnet.uses().get(lemma, {})
    inside = total = 0.0
    for part in wordnet.PARTS:
        for rank, synset in enumerate(wordnet.senses(part).get(lemma, ())):
            weight = tagged.get((part, rank), 0) + (2 if part == "noun" else 0.7) / (rank + 1) ** 1.5
            total += weight
            inside += weight * (part == "noun" and synset in synsets)
    return inside / total


def _sense_zipf(written: str, inside: set[str], beside: set[str]) -> float | None:
    """How often a lemma is used for a member of the category; None for an odd or obscure one."""
    lemma, phrase = written.lower(), normalise(written.replace("_", " "))
    parts = phrase.split()
    if not re.fullmatch(r"[A-Za-z_'-]{3,}", written) or min(map(zipf, parts)) < RAREST_ZIPF:
        return None
    if len(parts) > 1:
        is_latin = parts[0] in ("genus", "family", "order") or (
            written[0].isupper() and zipf(parts[0]) < GENUS_ZIPF
        )
        is_english = parts[-1] in spelt()[0] and not is_latin
        return PHRASE_ZIPF if is_english and len(parts) < 4 and _share(lemma, inside) > LEAST_SHARE else None
    frequency = max(zipf(phrase), zipf(plural(phrase)) if kind_of(plural(phrase)) == "plural" else 0)
    share = _share(lemma, inside | beside)
    if frequency >= COMMON_ZIPF:
        is_main = wordnet.senses()[lemma][0] in inside | beside and kind_of(phrase) in (
            "noun",
            "mass",
            "plural",
        )
        if not is_main or share < LEAST_SHARE or not written.islower():
            return None
    elif share < LEAST_SHARE / 2 or (kind_of(phrase) == "name" and written.islower()):
        return None
    return min(frequency, SURE_ZIPF - 0.5) + math.log10(_share(lemma, inside)) - 0.5


def _from_wordnet(graph: Graph, recipe: Recipe) -> None:
    """Adds what the recipe's own words lack. Those keep the relations that the recipe gave them."""
    synsets = wordnet.nouns()
    inside = {
        each
        for each in wordnet.below(recipe.roots) - wordnet.below(recipe.without)
        if not synsets[each].disparaging
    }
    beside = wordnet.below(recipe.beside)
    dropped = {normalise(word) for word in recipe.drop.split(",")}
    settled = set(graph.all())
    placed: dict[str, Meaning] = {}
    for synset in sorted(inside):
        lemmas = [
            (normalise(written.replace("_", " ")), written)
            for written in synsets[synset].lemmas
            if next(each for each in wordnet.senses()[written.lower()] if each in inside) == synset
        ]
        meaning = next(filter(None, (_listed(graph, phrase) for phrase, _ in lemmas)), None) or Meaning()
        for phrase, written in lemmas:
            frequency = _sense_zipf(written, inside, beside)
            if (
                frequency is not None
                and phrase not in dropped
                and not is_rude(phrase)
                and not _listed(graph, phrase)
            ):
                graph.add(phrase, _prior(frequency), meaning)
        if meaning.phrases:
            placed[synset] = meaning
    for synset, meaning in placed.items():
        for parent in _nearest(synset, placed):
            if meaning not in settled or (parent not in settled and not recipe.flat):
                _link_unless_it_joins(graph, meaning, parent, settled)


def _listed(graph: Graph, phrase: str) -> Meaning | None:
    return graph.find(phrase) or graph.find(plural(phrase))


def _link_unless_it_joins(graph: Graph, child: Meaning, parent: Meaning, settled: set[Meaning]) -> None:
    """WordNet may put "mammal" over the recipe's words, but may not put one of them over another."""
    below = {each for each in settled if each is child or child in each.above()}
    above = ({parent} | parent.above()) & settled
    if all(above <= each.above() | {each} for each in below):
        graph.link(child, parent)


def _nearest(synset: str, placed: dict[str, Meaning]) -> Iterator[Meaning]:
    for parent in wordnet.nouns()[synset].parents:
        if parent in placed:
            yield placed[parent]
        else:
            yield from _nearest(parent, placed)


def _add_synonyms(graph: Graph, group: str) -> Meaning:
    meaning = None
    for written in map(str.strip, group.split("=")):
        phrase = normalise(written)
        if written.startswith("~"):
            meaning.also.append(phrase)
            continue
        low, high = EVERYDAY_PRIORS
        prior = PHRASE_PRIOR if " " in phrase else min(high, max(low, _prior(zipf(phrase))))
        added = graph.add(phrase, FAVOURITE_PRIOR if written.endswith("*") else prior, meaning)
        meaning = meaning or added
        graph.merge(meaning, added)
    return meaning


def _from_words(graph: Graph, words: str) -> None:
    for line in filter(str.strip, words.replace(",\n", ", ").splitlines()):
        broader, _, members = line.rpartition(">")
        for group in filter(str.strip, members.split(",")):
            child = _add_synonyms(graph, group)
            if broader:
                graph.link(child, _add_synonyms(graph, broader))


@cache
def graph_of(name: str) -> Graph:
    recipe, graph = recipes()[name], Graph()
    if recipe.part_of:
        whole = graph_of(recipe.part_of[0])
        tops = {whole.find(top) for top in recipe.part_of[1:]}
        graph.include(whole, (each for each in whole.all() if tops & (each.above() | {each})))
    _from_words(graph, recipe.words)
    for other in recipe.includes:
        graph.include(graph_of(other), graph_of(other).all(), INCLUDED_WEIGHT)
        top = graph.add(other, PHRASE_PRIOR)
        for meaning in graph_of(other).all():
            if not meaning.parents:
                graph.link(graph.find(meaning.phrases[0]), top)
    _from_wordnet(graph, recipe)
    return graph


def _rows(graph: Graph) -> Iterator[str]:
    for meaning in graph.all():
        phrases = meaning.phrases + [
            f"~{each}" for each in dict.fromkeys(meaning.also) if each not in meaning.phrases
        ]
        priors = (f"{max(graph.priors.get(phrase.lstrip('~'), 0), 0.001):.2g}" for phrase in phrases)
        parents = sorted({parent.phrases[0] for parent in meaning.parents if parent.phrases})
        yield "\t".join("|".join(column) for column in (phrases, priors, parents)).rstrip()


def build() -> None:
    for name in wordlists.styles():
        graph = graph_of(name)
        wordlists.path_of(name).write_text("\n".join([HEADER, *sorted(_rows(graph)), ""]), encoding="utf-8")
        print(f"{name}: {len(graph.priors)} phrases, {len(graph.all())} meanings")
