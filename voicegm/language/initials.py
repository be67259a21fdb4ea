"""Which letters the words of a phrase start with, in every way that the phrase can fairly be read."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from voicegm.language.normalise import is_filler, words
from voicegm.language.sounds import commonness, homophones
from voicegm.language.traits import Trait, look_up

SMALL_WORDS = frozenset(
    """
    a an the this that these those some any each every no not and or but nor so if as than then
    i me my mine you your yours he him his she her hers it its we us our ours they them their theirs
    who whom whose which what there here i'm it's he's she's that's i'll we're they're you're
    am is are was were be been being do does did has have had will would shall should can could may might must
    about after at before by during for from in into of off on onto out over to under until up upon with
    """.split()  # noqa: SIM905
)
"""The words that hold a phrase together and say little."""

_TOKEN = re.compile(r"[$£€]?[^\W_]+(?:(?:['\u2019.\u2010\u2011-]|(?<=\d)[,:](?=\d))[^\W_]+)*%?|&")
_HYPHEN = re.compile("[\u2010\u2011-]")
_YEAR = re.compile(r"^(1[1-9])([1-9]\d(?:'?s)?)$")
_TENS = frozenset({"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"})
_UNITS = frozenset({"one", "two", "three", "four", "five", "six", "seven", "eight", "nine"})
_SHORTENED = {"xmas": "christmas", "lb": "pound", "lbs": "pounds"}
"""Abbreviations that start with another letter than their word."""
_LONGEST_COMPOUND = 3
_KNOWN_ENOUGH = 0.35
"""How common a homophone must be for a player to have meant it: "knead" is, and "gneiss" is not."""


@dataclass(frozen=True)
class Word:
    """One word as it is said. "Twenty-one" and "21" are two, which share a `token`."""

    plain: str
    token: int


@dataclass(frozen=True)
class Key:
    """A run of words that counts as one word with this spelling."""

    start: int
    end: int
    spelling: str
    by_sound: bool = False


@dataclass(frozen=True)
class Pair:
    first: Key
    second: Key

    @property
    def gap(self) -> int:
        return self.second.start - self.first.end

    @property
    def spellings(self) -> tuple[str, str]:
        return self.first.spelling, self.second.spelling

    @property
    def small_words(self) -> int:
        return sum(word in SMALL_WORDS or len(word) == 1 for word in self.spellings)


@dataclass(frozen=True)
class Phrase:
    tokens: tuple[str, ...]
    """As written, without fillers or punctuation between words."""
    words: tuple[Word, ...]

    @property
    def plain(self) -> tuple[str, ...]:
        return tuple(word.plain for word in self.words)

    @property
    def text(self) -> str:
        return " ".join(self.tokens)

    def after(self, count: int) -> "Phrase":
        """The tokens that lie wholly past the first `count` words."""
        return read_phrase(" ".join(self.tokens[self.words[count - 1].token + 1 :])) if count else self


@lru_cache(maxsize=1024)
def read_phrase(text: str) -> Phrase:
    tokens: list[str] = []
    found: list[Word] = []
    for token in _TOKEN.findall(unicodedata.normalize("NFC", text)):
        said = [word for piece in _HYPHEN.split(_YEAR.sub(r"\1-\2", token)) for word in words(piece)]
        if not all(map(is_filler, said)):
            found += [Word(word, len(tokens)) for word in said]
            tokens.append(token)
    return Phrase(tuple(tokens), tuple(found))


def pairs(phrase: Phrase, letters: str) -> list[Pair]:
    """Every two words that start with the letters in order, the most natural reading first."""
    keys = list(_keys(phrase))
    firsts, seconds = ([key for key in keys if key.spelling[0] == letter] for letter in letters.lower())
    found = [Pair(first, second) for first in firsts for second in seconds if first.end <= second.start]
    return sorted(found, key=_oddness)


def _oddness(pair: Pair) -> tuple[int, int, int]:
    return pair.gap, pair.first.by_sound + pair.second.by_sound, pair.small_words


def _keys(phrase: Phrase) -> Iterator[Key]:
    plain = phrase.plain
    for at, word in enumerate(plain):
        yield Key(at, at + 1, word)
        if word in _SHORTENED:
            yield Key(at, at + 1, _SHORTENED[word])
        yield from (Key(at, at + 1, other, by_sound=True) for other in _other_spellings(word))
        for end in range(at + 2, min(at + _LONGEST_COMPOUND, len(plain)) + 1):
            if _takes_hyphens(plain[at:end]):
                yield Key(at, end, "-".join(plain[at:end]))
    for index, token in enumerate(phrase.tokens):
        span = [at for at, word in enumerate(phrase.words) if word.token == index]
        if len(span) > 1:
            yield from _whole_token(token, plain[span[0] : span[-1] + 1], span[0])


def _whole_token(token: str, said: tuple[str, ...], start: int) -> Iterator[Key]:
    end = start + len(said)
    yield Key(start, end, "-".join(said))
    if token[0].isdigit() and said[:2] in (("one", "hundred"), ("one", "thousand"), ("one", "million")):
        yield Key(start, end, "-".join(said[1:]))
    if _YEAR.match(token):
        yield Key(start, end, "-".join(words(token)))


def _takes_hyphens(run: tuple[str, ...]) -> bool:
    """Speech has no hyphens, so words that are usually written with them get the same benefit."""
    if len(run) == 2 and run[0] in _TENS and run[1] in _UNITS:
        return True
    return bool(look_up("-".join(run)).traits) and not SMALL_WORDS & {run[0], run[-1]}


@lru_cache(maxsize=4096)
def _other_spellings(word: str) -> tuple[str, ...]:
    """Homophones with another first letter. A K for a C is a misspelling, though a dictionary has "kat"."""
    others = (other for other in homophones(word) if other[0] != word[0] and other != f"k{word[1:]}")
    return tuple(filter(_is_everyday, others))


def _is_everyday(word: str) -> bool:
    """Names and letters are left out, or "Carl" would do for a K and "see" for a C."""
    if word in SMALL_WORDS:
        return True
    return len(word) > 2 and Trait.COMMON in look_up(word) and commonness(word) >= _KNOWN_ENOUGH
