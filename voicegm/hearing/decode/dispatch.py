"""Hears a stretch of speech: gathers the evidence on each person's turn, and has the model weigh it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

from voicegm.core.speech import SAMPLE_RATE, Expectation, Heard, Voice
from voicegm.decision.costs import COSTS
from voicegm.decision.policy import settles, wins
from voicegm.hearing.decode import answers
from voicegm.hearing.decode.crowd import Part, gather_part, parts
from voicegm.hearing.decode.evidence import Evidence, Overlap
from voicegm.hearing.decode.model import Weighed, fitted, weigh
from voicegm.hearing.decode.repetition import repetition
from voicegm.hearing.decode.roll_call import gather_names
from voicegm.hearing.decode.sentences import gather_sentence
from voicegm.hearing.decode.wake import gather_call
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples, frames_in, silence
from voicegm.hearing.segment.speech import Cut, Result
from voicegm.hearing.speaker.starts import Starts, find_starts

Keep = Callable[[int, Samples], None]

LONGEST_CROWD = 3.0
"""Seconds. A longer stretch is talk."""
CROWDED, SURELY_CROWDED = 0.25, 0.88
"""The chance of several voices at which a stretch is split, and at which that is done before it has ended.

The first is low, because with that much doubt the words could not be ruled on as one voice's anyway.
"""
_WITH_MORE_TO_COME = replace(COSTS, question=COSTS.wait, repetition=COSTS.wait)
"""For a first look at part of the evidence. Any doubt can then be put to the rest of it, not to the table."""
OPENING = 0.35
"""Seconds. A crowd may go unnoticed, so a voice print is taken from the start alone."""

_GATHERERS = {"name": gather_names, "sentence": gather_sentence, "wake": gather_call}


class Stretch:
    """One cut of sound, and the evidence on it as one voice or as several."""

    def __init__(self, engines: Engines, cut: Cut, expectation: Expectation) -> None:
        self._engines, self._cut, self._expectation = engines, cut, expectation
        self._samples = cut.samples.mean(axis=1)
        self._seconds = len(self._samples) / SAMPLE_RATE
        self.is_race = expectation.kind == "answer" and cut.shared and not cut.setting.in_conversation

    @cached_property
    def starts(self) -> Starts:
        if not self.is_race or len(self._samples) > frames_in(LONGEST_CROWD):
            return Starts(0.0, (self._cut.lead,))
        return find_starts(self._reading.layers, self._samples, self._cut.lead)

    @property
    def parts(self) -> list[Part]:
        return parts(self.starts.times, self._seconds)

    @property
    def is_listed(self) -> bool:
        """Whether the words are looked for in a vocabulary. A round of shouts wants no name, only a voice."""
        kind = self._expectation.kind
        return kind in ("answer", "reply") or (kind == "name" and not self._expectation.phrases)

    def by_vosk(self) -> Evidence:
        """Vosk has done most of its work by the time that a word ends, and Whisper can only start then."""
        return self._gatherer.evidence

    def whole(self) -> Evidence:
        if not self.is_listed:
            evidence = Evidence(self._expectation, self._cut.setting, self._seconds)
            _GATHERERS[self._expectation.kind](self._engines, self._samples, evidence)
            return evidence
        with ThreadPoolExecutor() as pool:  # Vosk finishes while Whisper encodes.
            by_vosk, overlap = pool.submit(self.by_vosk), self._overlap
        evidence = by_vosk.result()
        evidence.overlap = overlap
        self._gatherer.ask_whisper(self._reading)
        if not (self._cut.setting.in_conversation or self._engines.light):
            self._gatherer.ask_again(self._reading)
        return evidence

    def part(self, part: Part) -> Evidence:
        whole = replace(self._gatherer.evidence, overlap=self._overlap)
        return gather_part(self._engines, self._samples, self._reading, whole, part)

    @cached_property
    def _overlap(self) -> Overlap:
        return Overlap(self.starts.crowded, repetition=repetition(self._reading.layers, self._samples))

    @cached_property
    def _reading(self) -> Reading:
        return self._engines.whisper.read(self._samples)

    @cached_property
    def _gatherer(self) -> answers.Gatherer:
        evidence = Evidence(self._expectation, self._cut.setting, self._seconds)
        gatherer = answers.Gatherer(self._engines, self._samples, evidence)
        gatherer.ask_vosk()
        return gatherer


class Recognition:
    def __init__(self, engines: Engines, keep: Keep | None) -> None:
        self._engines = engines
        self._keep = keep
        self._followed: int | None = None
        """Vosk can work ahead on only one utterance at a time."""

    def prepare(self, expectation: Expectation) -> None:
        """Loads now whatever the first utterance would have to wait for."""
        if expectation.rule:
            expectation.rule("bare")
        fitted()
        self._anticipate(silence(0), expectation)

    def anticipate(self, id: int, samples: Samples, expectation: Expectation) -> None:
        if self._engines.vosk and self._followed in (None, id):
            self._followed = id
            self._anticipate(samples.mean(axis=1), expectation)

    def decode_early(self, cut: Cut, expectation: Expectation) -> Heard | None:
        """While a crowd is still shouting: the first answer, if it has won already."""
        stretch = Stretch(self._engines, cut, expectation)
        if self._engines.light or stretch.starts.crowded < SURELY_CROWDED:
            return None
        first, *_ = stretch.parts
        heard = replace(weigh(stretch.part(first)).heard, crowd=len(stretch.parts))
        won = wins(heard, expectation, _WITH_MORE_TO_COME)
        return replace(heard, voice=self._voice(cut, first)) if won else None

    def recognise(self, cut: Cut, expectation: Expectation) -> Result:
        stretch, start = Stretch(self._engines, cut, expectation), cut.lead
        heard = weigh(stretch.by_vosk()).heard if self._engines.light and stretch.is_listed else None
        if heard is None or not settles(heard, expectation, _WITH_MORE_TO_COME):
            whole = weigh(stretch.whole())
            if whole.crowded >= CROWDED:
                return self._split(stretch, whole, cut, expectation)
            heard, start = whole.heard, stretch.starts.times[0]
        if expectation.kind != "wake":
            opening = Part(0, start, start + OPENING) if stretch.is_race else None
            heard = replace(heard, voice=self._voice(cut, opening))
        return Result(heard, settles(heard, expectation))

    def conclude(self, id: int, samples: Samples) -> None:
        if self._followed == id:
            self._followed = None
        if self._keep:
            self._keep(id, samples.mean(axis=1))

    def _anticipate(self, samples: Samples, expectation: Expectation) -> None:
        if expectation.kind in ("answer", "reply"):
            answers.anticipate(self._engines, samples, expectation)
        elif expectation.kind == "sentence" and self._engines.vosk:
            self._engines.vosk.anticipate(samples)

    def _split(self, stretch: Stretch, whole: Weighed, cut: Cut, expectation: Expectation) -> Result:
        """Once an answer has won, only the voices of those who began later are read."""
        crowd: list[Heard] = []
        won = False
        for part in stretch.parts:
            # If there was only one voice, it was the first's, and the later ones said nothing.
            either = whole._replace(alone=Heard(overlapped=whole.alone.overlapped)) if part.place else whole
            heard = Heard() if won else either.pooled(weigh(stretch.part(part)).heard)
            crowd.append(
                replace(heard, voice=self._voice(cut, part), crowd=len(stretch.parts), place=part.place)
            )
            won = won or wins(crowd[-1], expectation)
        return Result(crowd[0], True, tuple(zip(stretch.starts.times[1:], crowd[1:], strict=True)))

    def _voice(self, cut: Cut, part: Part | None) -> Voice | None:
        voices = self._engines.voices
        return voices.read(part.voice(cut.samples) if part else cut.samples) if voices else None
