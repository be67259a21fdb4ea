"""Hears one person's answer in a stretch where several spoke.

Each has the microphone most to themselves from their own start to the next. That part is heard as a clip of
its own. But it seldom holds the whole word, so each candidate is also tried on the whole stretch, with
Whisper's attention drawn to where this person began.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicegm.core.speech import SAMPLE_RATE, Expectation, Hypothesis
from voicegm.hearing.decode.answers.calibration import chances
from voicegm.hearing.decode.answers.evidence import Evidence, Measures, gather, listen_for
from voicegm.hearing.decode.answers.hear import hypotheses
from voicegm.hearing.decode.answers.vocabulary import LEAD_IN_WORDS, Vocabulary, spellings, vocabulary_of
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.samples import Samples, Scored, frames_in
from voicegm.language.sounds import phonemes

_BEFORE, _AFTER = 0.19, 0.13
"""Seconds of silence round a part, as the listener leaves them round a word."""
_FADE = 0.03
_INTO_NEXT = 0.05
"""Seconds that the next voice takes to grow loud."""
_SHORTEST_HEARD, _SHORTEST_PRINT, _LONGEST_PRINT = 0.28, 0.18, 0.3
"""Seconds. The start of a word shows its speaker nearly as well as the whole, and holds nobody else."""
_SINCE_START, _ATTENTION = (-0.04, -0.02, 0.4, 0.5, 1.0, 1.1), (-8, 0, 0, -2, -2, -8)
"""Seconds after the voice's start, and the log of the attention paid there."""
_RIVAL = 0.7
"""Of the chance of a lone "what", from which the shout takes that chance too."""
_HINTS = 4
_TOKEN_COST = 2.0
"""Log probability, of each token after an entry's first. Many words start with the "t" of "t rex"."""
_RANGE, _VOSK_RANGE = 12.0, 8.0
"""How far below the best a score can count as being."""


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


class Stretch:
    def __init__(
        self, engines: Engines, samples: Samples, reading: Reading, expectation: Expectation
    ) -> None:
        self._engines, self._samples, self._reading, self._expectation = (
            engines,
            samples,
            reading,
            expectation,
        )
        self._words: dict[Part, tuple[Hypothesis, ...]] = {}
        self._vocabulary = vocabulary_of(engines.whisper, expectation)
        self._listed = listen_for(engines.vosk, samples, self._vocabulary.grammar) if engines.vosk else []

    def words(self, part: Part) -> tuple[Hypothesis, ...]:
        if part not in self._words:
            evidence = self.evidence(part)
            self._words[part] = hypotheses(evidence.candidates, _completed(evidence), self._expectation.names)
        return self._words[part]

    def evidence(self, part: Part) -> Evidence:
        rows = (np.arange(len(self._reading.layers[0])) + 0.5) * ROW_SECONDS
        attention = np.interp(rows - part.start, _SINCE_START, _ATTENTION) * (rows > _BEFORE - 0.04)
        whole = self._reading.heeding(attention.astype(np.float32))
        sound = part.sound(self._samples)
        reading = self._engines.whisper.read(sound)
        # Half a word is transcribed as some other word, so entries are also tried by how they start.
        hints = [*_openers(whole, self._vocabulary), *_openers(reading, self._vocabulary)]
        hints += [each[0] for text, _ in self._listed[:1] if (each := self._vocabulary.find(text))]
        found = gather(reading, self._engines.vosk, sound, self._vocabulary, self._expectation, hints)
        texts = [each.entry or each.wording for each in found.candidates]
        whole.score([form for text in texts for form in spellings(text)])
        starts = [float(np.logaddexp.reduce(whole.score_start(spellings(text)))) for text in texts]
        later, alone = float(part.place > 0), math.log(min(part.next_start - part.start, 0.6) / 0.3)
        crowd = []
        for candidate, text, start in zip(found.candidates, texts, starts, strict=True):
            behind = max(start - max(starts), -_RANGE)
            measures = {"whole_start": behind, "later_whole_start": later * behind}
            if candidate.entry:
                own = max(candidate.whisper - found.transcripts[0].score, -_RANGE)
                closing = np.logaddexp.reduce(whole.score(spellings(text))) - start
                measures |= {
                    "whole_closing": max(float(closing), -6.0),
                    "whole_likelihood": max(start, -2 * _RANGE),
                    "later_listed": later,
                    "later_whisper": later * own,
                    "alone_whisper": alone * own,
                    "alone_listed": alone,
                    **self._by_vosk(candidate.entry, part),
                }
            crowd.append(measures)
        return replace(found, crowd=crowd)

    def _by_vosk(self, entry: str, part: Part) -> Measures:
        if not self._listed:
            return {}
        anywhere = self._behind([each for each in self._listed if f" {entry} " in f" {each.text} "])
        if part.place:
            return {"later_vosk_anywhere": anywhere}
        first = [each for each in self._listed if f"{_after_lead_in(each.text)} ".startswith(f"{entry} ")]
        return {"vosk_anywhere": anywhere, "vosk_first": self._behind(first)}

    def _behind(self, texts: Sequence[Scored]) -> float:
        return max([-_VOSK_RANGE, *(score - self._listed[0].score for _, score in texts)])


def _openers(reading: Reading, vocabulary: Vocabulary) -> list[str]:
    """The entries that the sound most likely starts with."""
    promise = vocabulary.log_priors + vocabulary.openings(reading, _TOKEN_COST)
    return [vocabulary.entries[at] for at in np.argsort(-promise)[:_HINTS]]


def _completed(evidence: Evidence) -> list[float]:
    """A part may stop in mid-word. So "chick" yields to "chicken" if the whole stretch prefers that. It never
    can prefer "what what" to its own first word, so that takes the half's share once it rivals it."""
    found, fits = chances(evidence), [each["whole_start"] for each in evidence.crowd or ()]
    sounds = [phonemes(each.entry or "") for each in evidence.candidates]
    wanted = [each.doubled and each.entry in evidence.favoured for each in evidence.candidates]
    for short, sound in enumerate(sounds):
        longer = [at for at, each in enumerate(sounds) if sound and each[: len(sound)] == sound]
        rivals = [at for at in longer if wanted[at] and found[at] >= _RIVAL * found[short]]
        if longer and (best := max(rivals or longer, key=fits.__getitem__)) != short:
            found[best], found[short] = found[best] + found[short], 0.0
    return found


def _after_lead_in(text: str) -> str:
    first, _, rest = text.partition(" ")
    return rest if first in LEAD_IN_WORDS else text
