"""Cuts one voice's channel into utterances, and has each recognised as soon as it may be over."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from voicegm.core.events import Onset, Utterance
from voicegm.core.speech import SAMPLE_RATE, Expectation, Heard
from voicegm.hearing.samples import Samples
from voicegm.hearing.segment.activity import FRAME, LOOK_BACK, Activity, first_sound

FRAME_SECONDS = FRAME / SAMPLE_RATE
PRE_ROLL = 6
"""Frames kept from before the onset, or "snail" becomes "nail"."""
POST_ROLL = 4
"""Frames of silence after which recognition starts, so that it is done by the time the pause has passed."""
SHORTEST = 3
"""Frames of voice. Less is a click."""
LONGEST = {"answer": 5.0, "reply": 5.0, "wake": 5.0, "name": 10.0, "sentence": 28.0}
"""Seconds. A longer sentence is cut there, and anything else is talk."""
OVERLAPPED_SHARE = 0.4
SHORTEST_TALK, TALK_PAUSE = 1.0, 1.0
"""Seconds of words that settled nothing, and the pause after which their speaker may still be going on."""
SAME_VOICE = 6.0
"""Decibels. Someone who answers over talk is louder than this."""


@dataclass(frozen=True)
class Frame:
    samples: Samples
    """`FRAME` rows, and a column for each of the track's channels."""
    time: float
    host: bool = False
    """The host was speaking."""
    foreign: bool = False
    """Whatever it holds is the host's echo, or a neighbour's voice."""
    dozing: bool = False
    """Only the wake phrase is expected, perhaps for hours."""


@dataclass(frozen=True)
class Result:
    heard: Heard = field(default_factory=Heard)
    settles: bool = False
    """Nothing that could follow would change the matter."""


class Decoder(Protocol):
    def anticipate(self, id: int, samples: Samples, expectation: Expectation) -> None: ...

    def recognise(self, samples: Samples, expectation: Expectation, overlapped: bool) -> Result: ...

    def conclude(self, id: int, samples: Samples, heard: Heard) -> Heard: ...


@dataclass
class _Speech:
    """An utterance that has begun."""

    onset: Onset
    expectation: Expectation
    frames: list[Frame]
    lead: int
    """How many of the frames are pre-roll."""
    peak: float
    voiced: int
    over_host: int = 0
    quiet: int = 0
    """Frames since the last voiced one."""
    result: Result | None = None

    @property
    def ended(self) -> float:
        return self.frames[-1 - self.quiet].time + FRAME_SECONDS

    def samples(self) -> Samples:
        kept = len(self.frames) - max(self.quiet - POST_ROLL, 0)
        return np.concatenate([frame.samples for frame in self.frames[:kept]])


Opener = Callable[[float, str | None], tuple[Onset, Expectation] | None]
"""Gives speech that began at some time its id and its expectation, or None when nobody was listening."""


class Track:
    def __init__(self, decoder: Decoder, opener: Opener, player: str | None) -> None:
        self._decoder = decoder
        self._opener = opener
        self._player = player
        self._activity = Activity()
        self._recent: deque[Frame] = deque(maxlen=PRE_ROLL + LOOK_BACK + 1)
        self._unclaimed = 0
        """Frames since the last that belonged to an utterance or to somebody else."""
        self._speech: _Speech | None = None
        self._talk: _Speech | None = None
        """Speech that ran too long. It is followed to its end, lest its tail be taken for an answer."""
        self._answered = -math.inf
        """When the last answer ended, if it was released without waiting for more."""
        self._talked = (-math.inf, 0.0)
        """When the last talk during a race ended, and its peak level."""

    def hear(self, frame: Frame) -> Iterator[Onset | Utterance]:
        self._activity.hear(frame.samples.mean(axis=1), frame.dozing)
        self._recent.append(frame)
        self._unclaimed = 0 if frame.foreign else self._unclaimed + 1
        if self._talk:
            self._wait_out(self._talk, frame)
        elif self._speech:
            yield from self._follow(self._speech, frame)
        elif not frame.foreign and self._activity.starts():
            yield from self._begin(self._activity.lateness(self._unclaimed - 1))

    def flush(self) -> Iterator[Utterance]:
        self._talk = None
        if self._speech:
            yield self._end(self._speech, self._speech.result or self._recognise(self._speech))

    def _begin(self, late: int) -> Iterator[Onset]:
        frames = list(self._recent)[-(PRE_ROLL + late + 1) :]
        late = min(late, len(frames) - 1)
        first = frames[-1 - late]
        began = first.time + first_sound(first.samples.mean(axis=1)) / SAMPLE_RATE
        if opened := self._opener(began, self._player):
            lead = len(frames) - late - 1
            self._speech = _Speech(*opened, frames, lead, self._activity.level, voiced=late + 1)
            self._speech.over_host = sum(frame.host for frame in frames[lead:])
            yield self._speech.onset

    def _follow(self, speech: _Speech, frame: Frame) -> Iterator[Onset | Utterance]:
        speech.frames.append(frame)
        length, kind = len(speech.frames) - speech.lead, speech.expectation.kind
        if frame.foreign or not self._activity.goes_on(speech.peak, fluent=kind in ("sentence", "name")):
            speech.quiet += 1
            yield from self._wait(speech)
            return
        if kind != "sentence" and self._activity.drowns(length):
            yield self._end(speech, speech.result or Result())
            yield from self._begin(self._activity.lateness(length))
            return
        speech.peak = max(speech.peak, self._activity.level)
        speech.voiced, speech.over_host = speech.voiced + 1, speech.over_host + frame.host
        speech.quiet, speech.result = 0, None
        if length * FRAME_SECONDS < LONGEST[kind]:
            self._decoder.anticipate(speech.onset.id, speech.samples(), speech.expectation)
        elif kind == "sentence":
            yield self._end(speech, self._recognise(speech))
        else:
            yield self._end(speech, Result())
            self._talk = speech

    def _wait(self, speech: _Speech) -> Iterator[Utterance]:
        expectation, silent = speech.expectation, speech.quiet * FRAME_SECONDS
        # Half a frame of slack: the voice stopped somewhere inside its last one.
        paused, gone = (
            silent + FRAME_SECONDS / 2 >= wait for wait in (expectation.pause, expectation.patience)
        )
        brief = expectation.kind in ("answer", "reply")
        if speech.result is None and (paused or gone or (brief and speech.quiet >= POST_ROLL)):
            speech.result = self._recognise(speech)
        if speech.result and (gone or (paused and speech.result.settles)):
            yield self._end(speech, speech.result)

    def _wait_out(self, talk: _Speech, frame: Frame) -> None:
        talk.quiet = 0 if self._activity.goes_on(talk.peak) and not frame.foreign else talk.quiet + 1
        if talk.quiet * FRAME_SECONDS >= talk.expectation.pause:
            self._talk, self._unclaimed = None, talk.quiet

    def _recognise(self, speech: _Speech) -> Result:
        if speech.voiced < SHORTEST:
            return Result(settles=True)
        overlapped = speech.over_host > OVERLAPPED_SHARE * speech.voiced
        return self._decoder.recognise(speech.samples(), speech.expectation, overlapped)

    def _end(self, speech: _Speech, result: Result) -> Utterance:
        self._speech, self._unclaimed = None, min(self._unclaimed, speech.quiet)
        heard = result.heard
        if speech.expectation.kind == "answer":
            soon = speech.onset.began - self._answered < speech.expectation.patience
            heard = replace(heard, amid_talk=self._amid_talk(speech, result), after_answer=soon)
        if result.settles and result.heard.hypotheses and speech.expectation.kind == "answer":
            self._answered = speech.ended
        id = speech.onset.id
        return Utterance(id, speech.ended, self._decoder.conclude(id, speech.samples(), heard))

    def _amid_talk(self, speech: _Speech, result: Result) -> bool:
        ended, peak = self._talked
        goes_on = speech.onset.began - ended < TALK_PAUSE and speech.peak < peak + SAME_VOICE
        if goes_on or (not result.settles and speech.ended - speech.onset.began >= SHORTEST_TALK):
            self._talked = (speech.ended, max(speech.peak, peak) if goes_on else speech.peak)
        return goes_on
