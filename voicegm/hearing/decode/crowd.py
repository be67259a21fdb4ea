"""Gathers the evidence on one person's answer in a stretch where several spoke.

Each has the microphone most to themselves from their own start to the next. That part is heard as a clip of
its own. But it seldom holds the whole word, so each candidate is also tried on the whole stretch, with
Whisper's attention drawn to where this person began.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.decode.answers import Gatherer
from voicegm.hearing.decode.evidence import Evidence
from voicegm.hearing.decode.vocabulary import Vocabulary
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.samples import Samples, frames_in

_BEFORE, _AFTER = 0.19, 0.13
"""Seconds of silence round a part, as the listener leaves them round a word."""
_FADE = 0.03
_INTO_NEXT = 0.05
"""Seconds that the next voice takes to grow loud."""
_SHORTEST_HEARD, _SHORTEST_PRINT, _LONGEST_PRINT = 0.28, 0.18, 0.3
"""Seconds. The start of a word shows its speaker nearly as well as the whole, and holds nobody else."""
_SINCE_START, _ATTENTION = (-0.04, -0.02, 0.4, 0.5, 1.0, 1.1), (-8, 0, 0, -2, -2, -8)
"""Seconds after the voice's start, and the log of the attention paid there."""
_HINTS = 3
_TOKEN_COST = 2.0
"""Log probability, of each token after an entry's first. Many words start with the "t" of "t rex"."""


@dataclass(frozen=True)
class Part:
    """Seconds into the stretch."""

    place: int
    start: float
    next_start: float

    def sound(self, samples: Samples) -> Samples:
        end = max(self.next_start + _INTO_NEXT, self.start + _SHORTEST_HEARD)
        edges = (self.start - _FADE - 0.01, self.start - 0.01, end - _FADE, end + _FADE)
        before = 0 if self.place else 1
        gain = np.interp(np.arange(len(samples)) / SAMPLE_RATE, edges, (before, 1, 1, 0))
        first = max(frames_in(self.start - _BEFORE), 0) if self.place else 0
        return np.asarray(samples * gain, np.float32)[first : frames_in(end + _AFTER)]

    def voice(self, samples: Samples) -> Samples:
        seconds = np.clip(self.next_start - self.start, _SHORTEST_PRINT, _LONGEST_PRINT)
        return samples[frames_in(self.start) : frames_in(self.start + seconds)]


def parts(starts: Sequence[float], seconds: float) -> list[Part]:
    return [Part(place, *pair) for place, pair in enumerate(zip(starts, [*starts[1:], seconds], strict=True))]


def gather_part(
    engines: Engines, samples: Samples, reading: Reading, whole: Evidence, part: Part
) -> Evidence:
    """`reading` and `whole` are of the whole stretch, heard as if it were one voice."""
    sound = part.sound(samples)
    overlap = replace(whole.overlap, place=part.place, alone=part.next_start - part.start)
    evidence = Evidence(whole.expectation, whole.setting, len(sound) / SAMPLE_RATE, overlap)
    gatherer, own = Gatherer(engines, sound, evidence), engines.whisper.read(sound)
    rows = (np.arange(len(reading.layers[0])) + 0.5) * ROW_SECONDS
    attention = np.interp(rows - part.start, _SINCE_START, _ATTENTION) * (rows > _BEFORE - 0.04)
    stretch = reading.attending(attention.astype(np.float32))
    # Half a word is transcribed as some other word, so entries are also proposed by how they start.
    for entry in (*_openers(stretch, gatherer.vocabulary), *_openers(own, gatherer.vocabulary)):
        gatherer.propose(entry, "whisper")
    if heard := whole.passes.get("listed"):
        evidence.passes["crowd"] = heard
        if found := gatherer.vocabulary.find(heard[0].text):
            gatherer.propose(found[0], "vosk")
    gatherer.ask_vosk()
    gatherer.ask_whisper(own)
    evidence.score("stretch", stretch)
    return evidence


def _openers(reading: Reading, vocabulary: Vocabulary) -> list[str]:
    """The entries that the sound most likely starts with."""
    promise = vocabulary.log_priors + vocabulary.openings(reading, _TOKEN_COST)
    return [vocabulary.entries[at] for at in np.argsort(-promise)[:_HINTS]]
