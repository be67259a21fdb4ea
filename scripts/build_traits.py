"""Builds voicegm/language/data/traits.txt.gz, what each English word can be, from WordNet 3.0.

    apt-get install wordnet-base
    uv run python scripts/build_traits.py [/usr/share/wordnet]

Each line is a word, its traits as the letters of `voicegm.language.traits.Trait`, and for an irregular form
the noun and the verb that it comes from, with tabs between them.
"""

import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voicegm.language.traits import PATH, Trait

PARTS_OF_SPEECH = {"noun": Trait.NOUN, "verb": Trait.VERB, "adj": Trait.ADJECTIVE, "adv": Trait.ADVERB}
COUNTED_AS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
ANIMAL, ARTIFACT, BODY, EVENT, GROUP = 5, 6, 8, 11, 14
LOCATION, OBJECT, PERSON, PLANT, TIME = 15, 17, 18, 20, 28
ABSTRACTIONS = {4, 7, 9, 10, 12, 16, 21, 23, 24, 26}
"""WordNet's numbers for its files of nouns."""
USUAL_NOUN_SHARE = 0.4
USUAL_VERB_SHARE = 0.6
USUAL_ABSTRACT_SHARE = 0.6


@dataclass(frozen=True)
class Kind:
    possible: Trait
    usual: Trait
    core_files: set[int]
    core_ancestors: set[str]
    """The first words of synsets whose descendants are plainly of this kind."""
    loose_files: set[int]
    loose_ancestors: set[str]


KINDS = (
    Kind(
        Trait.BEING,
        Trait.USUALLY_BEING,
        {PERSON, ANIMAL},
        {"imaginary_being", "spiritual_being", "automaton", "people"},
        set(),
        set(),
    ),
    Kind(
        Trait.PLACE,
        Trait.USUALLY_PLACE,
        {LOCATION, OBJECT},
        {"structure", "facility", "way", "vehicle", "furniture", "workplace", "educational_institution"},
        {ARTIFACT, BODY, GROUP, PLANT},
        {"meal", "social_event"},
    ),
    Kind(
        Trait.TIME,
        Trait.USUALLY_TIME,
        {TIME},
        {"meal", "social_event"},
        {EVENT},
        {"educational_institution"},
    ),
)


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.nouns = {fields[0]: fields for fields in self.rows("data.noun")}
        self.counts: Counter[tuple[str, str, int]] = Counter()
        for key, sense, count in self.rows("cntlist.rev"):
            lemma, place = key.split("%")
            self.counts[lemma, COUNTED_AS[place[0]], int(sense)] += int(count)
        self.ancestors = cache(self._ancestors)

    def rows(self, name: str) -> Iterator[list[str]]:
        for line in (self.folder / name).read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                yield line.partition("|")[0].split()

    def senses(self, part: str) -> Iterator[tuple[str, dict[str, float]]]:
        """Each lemma's synsets, weighted by their uses in WordNet's tagged corpus and then by their order."""
        for lemma, _, count, *rest in self.rows(f"index.{part}"):
            ranked = enumerate(rest[-int(count) :], 1)
            yield lemma, {synset: self.counts[lemma, part, rank] + 1 / rank for rank, synset in ranked}

    def _ancestors(self, synset: str) -> frozenset[str]:
        fields = self.nouns[synset]
        parents = [fields[at + 1] for at, field in enumerate(fields) if field in ("@", "@i")]
        return frozenset({fields[4]}).union(*map(self.ancestors, parents))

    def noun_traits(self, lemma: str, senses: dict[str, float]) -> Iterator[Trait]:
        files = {synset: int(self.nouns[synset][1]) for synset in senses}
        for kind in KINDS:
            core = [
                s for s in senses if files[s] in kind.core_files or self.ancestors(s) & kind.core_ancestors
            ]
            if core or any(
                files[s] in kind.loose_files or self.ancestors(s) & kind.loose_ancestors for s in senses
            ):
                yield kind.possible
            if sum(senses[synset] for synset in core) >= USUAL_NOUN_SHARE * sum(senses.values()):
                yield kind.usual
        abstract = sum(uses for synset, uses in senses.items() if files[synset] in ABSTRACTIONS)
        if abstract >= USUAL_ABSTRACT_SHARE * sum(senses.values()):
            yield Trait.USUALLY_ABSTRACT
        if any(lemma in self.nouns[synset][4:] for synset in senses):
            yield Trait.COMMON


def read_traits(wordnet: WordNet) -> dict[str, set[Trait]]:
    traits: dict[str, set[Trait]] = defaultdict(set)
    uses: dict[str, dict[str, float]] = defaultdict(dict)
    for part, trait in PARTS_OF_SPEECH.items():
        for lemma, senses in wordnet.senses(part):
            traits[lemma].add(trait)
            traits[lemma].update(wordnet.noun_traits(lemma, senses) if part == "noun" else [Trait.COMMON])
            uses[lemma][part] = sum(senses.values())
    for lemma, by_part in uses.items():
        if by_part.get("verb", 0) >= USUAL_VERB_SHARE * sum(by_part.values()):
            traits[lemma].add(Trait.USUALLY_VERB)
    return traits


def wanted(lemma: str, traits: set[Trait]) -> bool:
    """Single words, hyphenated ones, and the two-word nouns that plainly name a being, place or time."""
    if re.fullmatch("[a-z]+(-[a-z]+)*", lemma):
        return True
    return bool(re.fullmatch("[a-z]+_[a-z]+", lemma)) and any(kind.usual in traits for kind in KINDS)


def main() -> None:
    wordnet = WordNet(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet"))
    traits = {lemma: found for lemma, found in read_traits(wordnet).items() if wanted(lemma, found)}
    nouns, verbs = (
        {form: lemma for form, lemma, *_ in wordnet.rows(f"{part}.exc")} for part in ("noun", "verb")
    )
    irregular = {form for form in nouns.keys() | verbs.keys() if form.isalpha()}
    lines = sorted(
        "\t".join(
            (
                word.replace("_", " "),
                "".join(sorted(traits.get(word, ()))),
                nouns.get(word, ""),
                verbs.get(word, ""),
            )
        )
        for word in traits.keys() | irregular
    )
    PATH.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(lines)} words in {PATH}")


if __name__ == "__main__":
    main()
