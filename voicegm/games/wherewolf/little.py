"""A little one's part: a single word with a single letter is enough, and the host makes it fit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import msgspec

from voicegm.core.speech import Expectation
from voicegm.core.verdict import Clues
from voicegm.games.wherewolf.referee import PARTS, Finding, PartReferee, says_nothing
from voicegm.games.wherewolf.state import State
from voicegm.games.wherewolf.view import PartName
from voicegm.language.initials import SMALL_WORDS, Phrase, read_phrase
from voicegm.language.phrases import SUBJECTS, word_class
from voicegm.language.sounds import phonemes
from voicegm.language.traits import Trait, look_up


@dataclass(frozen=True)
class Letter:
    sound: str
    example: str
    hints: tuple[str, ...]

    def hint(self, part: PartName) -> str:
        return self.hints[PARTS.index(part)]


@dataclass(frozen=True)
class _Data:
    letters: dict[str, Letter]
    articles: frozenset[str]
    names: frozenset[str]
    leads: frozenset[str]
    frames: dict[str, str]
    own_frames: dict[str, dict[str, str]]


_DATA = msgspec.toml.decode(Path(__file__).with_name("little.toml").read_bytes(), type=_Data)
LETTERS = _DATA.letters


def deal(seed: int, turn: int) -> str:
    """Every easy letter comes up before any comes again."""
    shuffle, depth = divmod(turn, len(LETTERS))
    return Random(f"wherewolf little {seed} {shuffle}").sample(sorted(LETTERS), len(LETTERS))[depth]


def letter(state: State) -> str:
    """The first easy letter of the pair, or failing that one of the child's own."""
    return next((each for each in state.letters if each in LETTERS), deal(state.seed, state.round))


def letters_shown(state: State) -> str:
    return letter(state) if state.letters and (state.all_little or state.littles_turn) else state.letters


@dataclass(frozen=True)
class LittleReferee(PartReferee):
    letter: str = "B"
    """A word with either of `letters` will do too, since the child has heard them called."""
    secret = False

    def expectation(self) -> Expectation:
        return replace(super().expectation(), initials=self.letter)

    def clues(self, finding: Finding) -> Clues:
        return replace(super().clues(finding), kind="little")

    def as_case(self) -> Mapping[str, object]:
        return {**super().as_case(), "little": self.letter}

    def _own_words(self, phrase: Phrase, part: PartName) -> Finding:
        given = LETTERS[self.letter]
        words = [word for word in phrase.words if _says_something(word.plain) and word.plain != given.sound]
        if not words:
            return Finding("ignore", "that was talk, and no part")
        key = next((word for word in words if self._starts_right(word.plain)), None)
        if key is None:
            reason = f"we need a word that starts with {given.sound}, like {given.example}"
            return Finding("reject", reason, "letters", phrase.text)
        return Finding("accept", f"{key.plain} starts with the right sound", None, phrase.text, (key.token,))

    def _starts_right(self, word: str) -> bool:
        """The letter was given by its sound, so "kitten" will do for C, and "phone" for F."""
        if says_nothing(read_phrase(word)):
            return False
        by_sound = phonemes(word)[:1] == phonemes(LETTERS[self.letter].example)[:1]
        return by_sound or word[0].upper() in self.letter + self.letters


def _says_something(word: str) -> bool:
    return word not in SMALL_WORDS and word_class(word) not in SUBJECTS


def framed(text: str, part: PartName) -> tuple[str, int]:
    """The words as a part of a sentence, and how many were put before them."""
    words = read_phrase(text).plain
    if not words:
        return text, 0
    name = text[0].isupper() and _is_name(words[0], part)
    if not name and (words[0] in SMALL_WORDS or Trait.COMMON in look_up(words[0])):
        text = text[0].lower() + text[1:]
    if words[0] in (SMALL_WORDS | _DATA.leads) - _DATA.articles:
        return text[0].lower() + text[1:], 0
    own = None if words[0] in _DATA.articles else _DATA.own_frames.get(part, {}).get(words[-1])
    frame = own or _DATA.frames.get(_frame(words, part, name), "{}")
    return frame.format(text), frame.split().index("{}")


def _is_name(word: str, part: PartName) -> bool:
    """A recogniser starts everything with a capital. As a who, "Banana" may as well be a name."""
    entry = look_up(word)
    if word in SMALL_WORDS or word in _DATA.names:
        return word in _DATA.names
    return Trait.COMMON not in entry or (
        part == "who" and Trait.USUALLY_BEING not in entry and Trait.ADJECTIVE not in entry
    )


def _frame(words: tuple[str, ...], part: PartName, name: bool) -> str:
    article = words[0] in _DATA.articles
    if part == "who":
        return "" if article or name or words[0] in _DATA.names else "who"
    if part == "what":
        return "things" if article or name else _action_frame(words)
    if part == "where":
        return "named_place" if article or name else "where"
    if article:
        return "occasion"
    return "day" if words[-1].endswith("day") else "time" if words[-1].endswith("time") else "when"


def _action_frame(words: tuple[str, ...]) -> str:
    first = look_up(words[0])
    if Trait.VERB in first and first.lemmas and Trait.USUALLY_BEING not in first:
        return "doing" if words[0].endswith("ing") else ""
    if Trait.USUALLY_VERB in first:
        return "" if first.lemmas else "action"
    return "things" if words[-1].endswith("s") else "thing"
