"""What could be said now, indexed by spelling, by sound and by Whisper's first token."""

import math
import string
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from voicegm.core.speech import Expectation
from voicegm.hearing.engines.whisper import Reading, Tokens, Whisper
from voicegm.hearing.samples import Samples
from voicegm.interpret.phrasebook import ADDRESS
from voicegm.language.inflect import singulars
from voicegm.language.normalise import is_filler, normalise
from voicegm.language.numbers import spell
from voicegm.language.sounds import commonness, phonemes

COMMANDS_SHARE, COMMANDS_SHARE_WHEN_ASKED = 0.1, 0.001
"""Of all that is said, shared between every command and name. A player who is asked for a word gives it."""
SMALLEST_TOTAL = 12.0
"""Of the priors. A short list, such as a deck's own category, is not all that people may say."""
GRAMMAR_REPEATS = 8
"""Vosk weighs a phrase by how often it is listed. The likeliest are listed this often."""
LEAD_INS = ("a", "an", "the", "it's a", "it's", "it is", "um", ADDRESS)
LONGEST_PHRASE = 4
EVERYDAY = 0.8
"""The commonness of "you" and "for"."""
LIKELY = 0.5
"""The prior of "four"."""

LEAD_IN_WORDS = frozenset(" ".join((*LEAD_INS, "its is hey that's i think maybe")).split())
_DIGITS = {" ".join(spell(str(number))): str(number) for number in range(101)}


def is_lead_in(word: str) -> bool:
    return word in LEAD_IN_WORDS or is_filler(word)


def without_lead_in(text: str) -> str:
    return " ".join(dropwhile(is_lead_in, text.split())) or text


def spellings(phrase: str) -> list[str]:
    """How Whisper may write a phrase, apart from its first letter and its closing mark."""
    first, _, rest = phrase.partition(" ")
    if first == rest:
        return [phrase, f"{first}, {rest}", f"{first}? {rest.capitalize()}"]
    if phrase in _DIGITS:
        return [phrase, _DIGITS[phrase]]
    return [phrase, string.capwords(phrase)] if len(phrase.split()) == 2 else [phrase]


class Vocabulary:
    """Phrases may stand anywhere in an utterance. Commands and names count only as the whole of one."""

    def __init__(
        self, whisper: Whisper, phrases: dict[str, float], shares: dict[str, float], wholes: dict[str, float]
    ) -> None:
        """`shares` has the favoured phrases, and `wholes` the commands and names, each with its share."""
        self.phrases = phrases
        each = (1 - sum(shares.values())) / max(sum(phrases.values()), SMALLEST_TOTAL)
        self.priors = {
            phrase: math.log(shares.get(phrase, prior * each)) for phrase, prior in phrases.items()
        }
        """As log probabilities."""
        for whole, share in wholes.items():
            self.priors.setdefault(whole, math.log(share))
        self.entries = list(self.priors)
        self.log_priors = np.array(list(self.priors.values()))
        self._sounds = [_sound(entry) for entry in self.entries]
        likeliest_last = sorted(zip(self.entries, self._sounds, strict=True), key=lambda e: self._rank(e[0]))
        self._by_sound = {sound: entry for entry, sound in likeliest_last}
        written = list(zip(*(tokens_of(whisper, entry) for entry in self.entries), strict=True))
        self._first_tokens = [[tokens[0] for tokens in way] for way in written]
        """A row for each way of writing the entries."""
        self._later_tokens = np.array([[min(len(tokens) - 1, 2) for tokens in way] for way in written])
        repeats = {entry: math.ceil(GRAMMAR_REPEATS * phrases.get(entry, 0)) or 1 for entry in self.entries}
        repeats |= dict.fromkeys(LEAD_INS, GRAMMAR_REPEATS)
        self.grammar = tuple(entry for entry, times in repeats.items() for _ in range(times))

    def find(self, text: str) -> tuple[str, str] | None:
        """The entry that a normalised text holds, and the text with that entry spelt as it is listed."""
        words = text.split()
        for start in range(len(words)):
            rest = " ".join(words[start:])
            if entry := self._listed(rest):
                return entry, text
            if (entry := self._by_sound.get(_sound(rest))) and not self._is_far_fetched(rest, entry):
                return entry, " ".join([*words[:start], entry])
            if not is_lead_in(words[start]):
                break
        else:
            return None
        for first in range(start, len(words)):
            for last in range(min(first + LONGEST_PHRASE, len(words)), first, -1):
                if (entry := self._listed(" ".join(words[first:last]))) in self.phrases:
                    return str(entry), text
        return None

    def openings(self, reading: Reading, token_cost: float = 0.0) -> Samples:
        """The log probability that the clip starts as each entry does. Up to two further tokens cost."""
        firsts = np.array([reading.opening(tokens) for tokens in self._first_tokens])
        return np.asarray(np.max(firsts - token_cost * self._later_tokens, axis=0, initial=-np.inf))

    def distances(self, texts: Sequence[str]) -> Samples:
        """From each text to each entry: the share of their sounds that differ."""
        sounds = [_sound(text) for text in texts]
        return np.asarray(cdist(sounds, self._sounds, scorer=Levenshtein.normalized_distance), np.float32)

    def _listed(self, text: str) -> str | None:
        if text in self.phrases:
            return text
        singular = next((form for form in singulars(text) if form in self.phrases), None)
        alike = self._by_sound.get(_sound(text)) if text in self.priors else None
        return singular or alike

    def _is_far_fetched(self, heard: str, entry: str) -> bool:
        """A word that fills any talk stands only for a likely one: "for" may be four, but "you" is no ewe."""
        return commonness(heard) > EVERYDAY and self.phrases.get(entry, 0) < LIKELY

    def _rank(self, entry: str) -> tuple[bool, float]:
        return entry in self.phrases, self.priors[entry]


def vocabulary_of(whisper: Whisper, expectation: Expectation) -> Vocabulary:
    phrases, wholes = tuple(expectation.phrases.items()), expectation.commands + expectation.names
    return _vocabulary(
        whisper, phrases, expectation.favoured, expectation.favoured_share, wholes, expectation.asked
    )


@lru_cache(maxsize=8)
def _vocabulary(
    whisper: Whisper,
    phrases: tuple[tuple[str, float], ...],
    favoured: tuple[str, ...],
    share: float,
    wholes: tuple[str, ...],
    asked: bool,
) -> Vocabulary:
    shares = {phrase: share / len(favoured) for phrase in favoured if phrase}
    listed = dict.fromkeys(shares, 1.0) | {phrase: prior for phrase, prior in phrases if phrase}
    each = (COMMANDS_SHARE_WHEN_ASKED if asked else COMMANDS_SHARE) / max(len(wholes), 1)
    return Vocabulary(whisper, listed, shares, dict.fromkeys(filter(None, map(normalise, wholes)), each))


@lru_cache(maxsize=16384)
def _sound(text: str) -> str:
    """A character for each phoneme. Words in a script that has no rules here stand for themselves."""
    return "".join(chr(int.from_bytes(sound.encode(), "big")) for sound in phonemes(text)) or text


@lru_cache(maxsize=16384)
def tokens_of(whisper: Whisper, entry: str) -> tuple[Tokens, ...]:
    return tuple(
        whisper.tokens(f" {form}") for form in (entry, entry.capitalize(), _DIGITS.get(entry, entry))
    )
