"""The sentence so far: finding it when it is said again, before a part or as the recital."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz

from voicegm.language.initials import SMALL_WORDS, Pair, pairs, read_phrase
from voicegm.language.sounds import homophones
from voicegm.language.traits import look_up

Words = tuple[str, ...]

_SAME_PART = 80
"""How alike two spellings of a part must be, out of 100. Either may have been misheard a little."""
_LIKELY_SAME_PART = 70
"""This likeness is enough when the first key word is exact and a new pair could follow the part."""
_SAME_KEY = 60
_SAME_WORD = 80
_LINKS = frozenset({"a", "an", "the", "and", "then", "so", "this", "that", "our", "my", "your"})
_SLACK = 2
"""How many words longer a part may grow in the retelling."""


@dataclass(frozen=True)
class Earlier:
    """A completed part. One that the table let in may have no pair."""

    words: Words
    pairs: tuple[Pair, ...]

    def said(self, pair: Pair) -> tuple[Words, Words]:
        return self.words[pair.first.start : pair.first.end], self.words[pair.second.start : pair.second.end]


@dataclass(frozen=True)
class Repeat:
    length: int
    """How many of the first words repeat earlier parts."""
    from_the_top: bool


@dataclass(frozen=True)
class Recital:
    parts: int
    """How many parts, from the first, were found in order."""
    length: int
    """The words up to the end of the last of them."""


@lru_cache(maxsize=64)
def read_sentence(parts: tuple[str, ...], letters: str) -> tuple[Earlier, ...]:
    return tuple(_read_part(part, letters) for part in parts)


def _read_part(text: str, letters: str) -> Earlier:
    phrase = read_phrase(text)
    found = pairs(phrase, letters)
    found = [pair for pair in found if pair.small_words < 2] or found
    return Earlier(phrase.plain, tuple(pair for pair in found if pair.gap == found[0].gap))


def repeat_in(words: Words, sentence: Sequence[Earlier]) -> Repeat:
    """Players pick the sentence up from its start, or just from the last part or two."""
    at, slack, from_the_top = 0, 0, False
    for index, part in enumerate(sentence):
        skippable = SMALL_WORDS if at else _LINKS
        lead = next((n for n, word in enumerate(words[at:]) if word not in skippable), 0)
        end = _end_of(part, words, range(at, at + lead + slack + 1))
        if end:
            at, slack, from_the_top = end, _SLACK, from_the_top or index == 0
        elif at:
            slack += len(part.words)
    return Repeat(at, from_the_top)


def _end_of(part: Earlier, words: Words, starts: range) -> int:
    """Where `part` ends if it begins at one of `starts`, or 0. Only its key words need be there."""
    core = [part.words[pair.first.start : pair.second.end] for pair in part.pairs[:1]]
    for target in (part.words, *core):
        spelt = "".join(target)
        spans = [
            (fuzz.ratio(spelt, "".join(words[start:end])), -start, -end)
            # Later starts are tried too: if one fits better, the words before it are the player's own.
            for start in range(starts.start, starts.stop + _SLACK)
            for end in range(start + 1, min(start + len(target) + _SLACK, len(words)) + 1)
            if len(target) < 2 or end - start > 1 or words[start] == spelt
        ]
        likeness, start, end = max(spans, default=(0, 0, 0))
        if -start in starts and _is_repeat(part, words[-start:-end], likeness, following=len(words) + end):
            return -end
    return 0


def _is_repeat(part: Earlier, words: Words, likeness: float, following: int) -> bool:
    if not part.pairs:
        return likeness >= _SAME_PART
    spelt = "".join(words)
    keys = ["".join(key) for key in part.said(part.pairs[0])]
    likely = keys[0] in words and following >= len(keys)
    if likeness < (_LIKELY_SAME_PART if likely else _SAME_PART):
        return False
    # One long shared word makes two phrases look alike: "bold salamanders" is not "bake salamanders".
    return all(fuzz.partial_ratio(key, spelt) >= _SAME_KEY for key in keys)


def recital_in(words: Words, sentence: Sequence[Earlier]) -> Recital:
    at = 0
    for done, part in enumerate(sentence):
        ends = [end for pair in part.pairs if (end := _end_of_pair(part, pair, words, at))]
        if part.pairs and not ends:
            return Recital(done, at)
        at = min(ends, default=at)
    return Recital(len(sentence), at)


def _end_of_pair(part: Earlier, pair: Pair, words: Words, start: int) -> int:
    first, second = part.said(pair)
    allowed = pair.gap + _SLACK if pair.gap else 0
    for at in range(start, len(words)):
        if words[at] == "".join(first + second):
            return at + 1
        for middle in _ends_of_key(first, words, at):
            for resume in range(middle, len(words)):
                if sum(word not in SMALL_WORDS for word in words[middle:resume]) > allowed:
                    break
                if ends := _ends_of_key(second, words, resume):
                    return ends[0]
    return 0


def _ends_of_key(key: Words, words: Words, at: int) -> list[int]:
    """A recogniser may write one word as two: "basket ball"."""
    ends = range(at + 1, min(at + len(key) + 1, len(words)) + 1)
    return [end for end in ends if same_word("".join(key), "".join(words[at:end]))]


@lru_cache(maxsize=8192)
def same_word(one: str, other: str) -> bool:
    """Whether two words differ only by an ending, a misheard letter or their spelling of one sound."""
    if one[0] == other[0] and fuzz.ratio(one, other) >= _SAME_WORD:
        return True
    return other in homophones(one) or bool(_forms(one) & _forms(other))


def _forms(word: str) -> frozenset[str]:
    bare = word.removesuffix("'s")
    return look_up(bare).lemmas | {bare}
