"""Finds the phrase in what someone said, and the noun that it is about. Both games read answers this way."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile
from pathlib import Path

from voicegm.core.wordings import load_wordings
from voicegm.language.lexicon import is_everyday, kind_of
from voicegm.language.normalise import is_filler, words
from voicegm.language.numbers import is_number_word, read_number

Words = tuple[str, ...]
Known = Callable[[str], bool]
"""Whether some list has a phrase, which then counts as one term."""

_DATA = Path(__file__).with_name("data")
CLASSES = {
    name: frozenset(each.split()) for name, (each,) in load_wordings(_DATA / "word_classes.toml").items()
}
NOUNS = ("noun", "mass", "plural")
SUBJECTS = ("speaker", "pronoun", "subject_verb", "question", "auxiliary", "negation")
"""The classes that make a sentence out of a phrase."""
CORRECTIONS = frozenset(
    {"no", "nope", "wait", "sorry", "oops", "or", "actually", "mean", "because", "so", "but"}
)
"""After an answer, one of these starts a second thought."""

_CLASS_OF = {word: name for name, members in CLASSES.items() for word in members}
_ASIDES = {name: "|".join(each) for name, each in load_wordings(_DATA / "asides.toml").items()}
_START, _END = r"(?<![\w'-])", r"(?![\w'-])"
_SAID_TO = rf"(?:,? (?:{'|'.join(sorted(CLASSES['vocative']))}))?"
_ANYWHERE = re.compile(rf"{_START}(?:{_ASIDES['anywhere']}){_SAID_TO}{_END}", re.IGNORECASE)
_OPENING = re.compile(rf"^(?:\W*(?:{_ASIDES['opening']}){_END})+", re.IGNORECASE)
_CLOSING = re.compile(rf"{_START}(?:{_ASIDES['closing']})\W*$", re.IGNORECASE)
_PAUSE = re.compile(r"[;!?…—]|[,:](?!\d)|(?<!\b[a-z])(?<!\b(?:mr|dr|st|mt))(?<!\bmrs)\.(?!\d)", re.IGNORECASE)
_LONGEST_TERM = 9


@lru_cache(maxsize=4096)
def word_class(word: str) -> str:
    """A closed class, "number", the dictionary's kind of word, or "unknown". A term goes by its last word."""
    last = word.rpartition(" ")[2]
    if last == word and word in _CLASS_OF:
        return _CLASS_OF[word]
    return "number" if is_number_word(last) else kind_of(last.removesuffix("'s")) or "unknown"


def is_grammar(word: str) -> bool:
    """Whether a word only holds a sentence together."""
    return _CLASS_OF.get(word, "vocative") != "vocative"


@lru_cache(maxsize=1024)
def without_asides(text: str) -> str:
    """Of "um, I think it's Paris, obviously" only "Paris" is left."""
    text = _OPENING.sub("", _ANYWHERE.sub(" ", text.replace("\u2019", "'")))
    while (shorter := _CLOSING.sub("", text)) != text:
        text = shorter
    return text.lstrip(" ,.;:!?").rstrip(" ,;:")


@lru_cache(maxsize=1024)
def clauses(text: str) -> tuple[Words, ...]:
    """The normalised words between pauses, without hesitations."""
    spoken = (tuple(word for word in words(part) if not is_filler(word)) for part in _PAUSE.split(text))
    return tuple(filter(None, spoken))


def terms(said: Words, known: Known) -> Words:
    """The words, with each number and each listed phrase as one: "a", "big", "polar bear"."""
    found = []
    while said:
        number = read_number(said)
        shortest = number[1] if number else 1
        lengths = range(min(_LONGEST_TERM, len(said)), shortest, -1)
        length = next((each for each in lengths if known(" ".join(said[:each]))), shortest)
        found.append(" ".join(said[:length]))
        said = said[length:]
    return tuple(found)


def complement(said: Words) -> Words:
    """What a sentence says of its subject: "a hat" in "he is wearing a hat". A bare phrase is left whole."""
    classes = [word_class(word) for word in said]
    at = next((at for at, each in enumerate(classes) if each in SUBJECTS), None)
    # In "the thing you wear" and "a dog that can fly", the sentence only describes the noun before it.
    if at is None or (at and classes[at] not in ("auxiliary", "subject_verb")):
        return said
    if at > 1 and said[at - 1] in ("that", "which"):
        return said
    rest = tuple(dropwhile(lambda word: word_class(word) in (*SUBJECTS, "adverb"), said[at:]))
    has_object = len(rest) > 1 and word_class(rest[1]) not in ("pronoun", "adverb")
    return (rest[1:] if has_object and word_class(rest[0]) == "verb" else rest) or said[:at]


@dataclass(frozen=True)
class NounPhrase:
    terms: Words
    """The noun and the words that describe it, without a determiner: "big", "polar bear"."""
    before: Words
    after: Words

    @property
    def head(self) -> str:
        return self.terms[-1]

    @property
    def is_alone(self) -> bool:
        """Whether only determiners and adverbs stand beside it."""
        return not self.after and all(
            word_class(word) in ("article", "determiner", "adverb") for word in self.before
        )

    @property
    def is_denied(self) -> bool:
        return "not" in self.before[-2:] or "isn't" in self.before[-2:]


def noun_phrases(said: Words, known: Known = lambda _: True) -> Iterator[NounPhrase]:
    """Each run of terms that could name something, in order. A common verb can only if it is `known`."""
    start = 0
    for at in range(len(said) + 1):
        if at == len(said) or not _can_name(said[:at], said[at], known):
            if start < at:
                yield NounPhrase(said[start:at], said[:start], said[at:])
            start = at + 1


def _can_name(before: Sequence[str], term: str, known: Known) -> bool:
    kind, follows = word_class(term), word_class(before[-1]) if before else ""
    if term in ("one", "ones"):
        return follows not in ("article", "determiner", "adjective", "question") and before[-1:] != ("no",)
    if follows == "article" and kind in ("auxiliary", "verb", "interjection"):
        return True
    if is_grammar(term) or (follows == "speaker" and kind == "verb"):
        return False
    return known(term) or kind not in ("verb", "adverb", "other") or not is_everyday(term)
