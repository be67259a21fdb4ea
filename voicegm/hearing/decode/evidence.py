"""What the engines make of one person's turn: a few candidate texts, each with its scores."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from rapidfuzz import fuzz

from voicegm.core.speech import Expectation
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Scored
from voicegm.hearing.segment.speech import Setting
from voicegm.interpret.meanings import Situation, request_chance
from voicegm.language.normalise import normalise
from voicegm.language.sounds import sound_alike

View = Literal["clip", "prompted", "stretch"]
"""A way in which Whisper reads a turn: by itself, after a prompt with the players' names, or within the
whole stretch of a crowd."""
Pass = Literal["listed", "decoys", "crowd", "dictated"]
"""A pass of Vosk: over what is expected, over the commonest words, over a crowd's whole stretch, or free."""

_NOISES = re.compile(r"\([^)]*\)?|\[[^]]*\]?|(?<!\S)\*[^*]+\*")
"""Whisper describes noises as subtitles do: (laughs), [cough], *sighs*."""


class Fit(NamedTuple):
    """Whisper's log probabilities that the sound starts with a text, and that it is that text and no more."""

    start: float
    whole: float


@dataclass
class Candidate:
    text: str
    entry: str | None = None
    """The expected phrase, command or name that the text holds."""
    prior: float = -5.0
    """The log probability of its entry before anything is heard, which by default is a command's."""
    forms: dict[str, None] = field(default_factory=dict)
    """The ways in which Whisper may write it."""
    sources: set[str] = field(default_factory=set)
    """What proposed it."""
    fits: dict[View, Fit] = field(default_factory=dict)
    foreign: bool = False
    """Vosk does not know one of its words, so Vosk's silence is no evidence against it."""
    unwanted: bool = False
    """It has the letters, but is not the kind of part that is wanted, so it is less likely to be said."""
    request: float = 0.0
    """The chance that these several words would be a request, so that a table has cause to say them."""


@dataclass(frozen=True)
class Overlap:
    """What shows whether other players spoke at the same time."""

    crowded: float = 0.0
    """The chance of several voices, going by the sound alone."""
    place: int | None = None
    """How many began earlier, once the stretch has been split."""
    alone: float = 0.0
    """Seconds until the next voice began."""
    repetition: float = 0.0
    """How alike two syllables of the whole stretch are. One person's are more so than two people's."""


@dataclass
class Evidence:
    expectation: Expectation
    setting: Setting
    seconds: float
    overlap: Overlap = field(default_factory=Overlap)
    candidates: dict[str, Candidate] = field(default_factory=dict)
    transcripts: dict[View, list[Scored]] = field(default_factory=dict)
    """Whisper's own texts, normalised and best first."""
    passes: dict[Pass, list[Scored]] = field(default_factory=dict)
    """Vosk's texts, best first."""
    grammar_ratio: float = 0.0
    """The log of how many more phrases Vosk listened for in the `decoys` pass than in the `listed` one."""
    no_speech: float = 0.0
    omission: float = 0.0
    """How much better a recital fits the sound with one of its parts left out."""

    def propose(self, text: str, source: str, forms: Iterable[str] = ()) -> Candidate:
        if text not in self.candidates:
            rule = self.expectation.rule
            request = request_chance(text, rule) if " " in text and isinstance(rule, Situation) else 0.0
            self.candidates[text] = Candidate(text, request=request)
        candidate = self.candidates[text]
        candidate.sources.add(source)
        for form in list(forms) or [text]:
            # Whisper is always asked about both cases of the first letter, and about every closing mark.
            bare = form.strip(" .!?")
            candidate.forms[bare[:1].lower() + bare[1:]] = None
        return candidate

    def transcribe(self, view: View, reading: Reading, beam: int) -> list[Scored]:
        """Notes Whisper's own texts, and returns them as they were written."""
        written = [Scored(_NOISES.sub("", text).strip(), score) for text, score in reading.transcripts(beam)]
        self.transcripts[view] = pooled(Scored(normalise(text), score) for text, score in written)
        if view == "clip":
            self.no_speech = reading.no_speech
        return written

    def score(self, view: View, reading: Reading) -> None:
        """Has Whisper score every candidate, in one call. What it has scored already costs nothing."""
        reading.score([form for each in self.candidates.values() for form in each.forms])
        for each in self.candidates.values():
            forms = list(each.forms)
            each.fits[view] = Fit(_total(reading.score_start(forms)), _total(reading.score(forms)))


def likeness(one: str, other: str) -> float:
    """From 0 to 1, by sound or by spelling, since the rules of English say little about how Niamh sounds."""
    return max(sound_alike(one, other), fuzz.ratio(one.replace(" ", ""), other.replace(" ", "")) / 100)


def pooled(results: Iterable[Scored]) -> list[Scored]:
    totals: dict[str, float] = {}
    for text, score in results:
        totals[text] = float(np.logaddexp(score, totals.get(text, -math.inf)))
    return sorted(map(Scored, totals, totals.values()), key=lambda result: -result.score)


def _total(scores: list[float]) -> float:
    return float(np.logaddexp.reduce(scores))
