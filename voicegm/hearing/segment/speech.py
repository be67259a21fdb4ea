"""A stretch of speech as it grows, and what a track asks of whoever decodes it."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from voicegm.core.events import Onset
from voicegm.core.speech import SAMPLE_RATE, Expectation, Heard
from voicegm.hearing.samples import Samples
from voicegm.hearing.segment.activity import FRAME

FRAME_SECONDS = FRAME / SAMPLE_RATE
POST_ROLL = 4
"""Frames of silence after which recognition starts, so that it is done by the time the pause has passed."""
OVERLAPPED_SHARE = 0.4
FAINT_PEAK, RAISED_PEAK = 0.02, 0.1
"""Sound that is fainter than the first is raised to the second. Vosk needs that."""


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
class Cut:
    samples: Samples
    """Frames by channels."""
    lead: float
    """Seconds before the voice starts."""
    overlapped: bool
    """Much of it was said while the host was speaking."""
    shared: bool
    """The microphone is nobody's own, so it may hold several people."""


@dataclass(frozen=True)
class Result:
    heard: Heard = field(default_factory=Heard)
    settles: bool = False
    """Nothing that could follow would change the matter."""
    others: tuple[tuple[float, Heard], ...] = ()
    """Whoever else began before the stretch was over, each with the seconds into the cut."""
    babble: bool = False
    """Several voices, and no answer among them."""


class Decoder(Protocol):
    def anticipate(self, id: int, samples: Samples, expectation: Expectation) -> None:
        """The speech goes on, and this is what there is so far."""

    def glance(self, cut: Cut, expectation: Expectation) -> Heard | None:
        """The first speaker's words, if only other voices go on and the rest does not matter."""

    def recognise(self, cut: Cut, expectation: Expectation) -> Result: ...

    def conclude(self, id: int, samples: Samples) -> None: ...


@dataclass
class Speech:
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
    glanced: bool = False

    @property
    def ended(self) -> float:
        return self.frames[-1 - self.quiet].time + FRAME_SECONDS

    def samples(self) -> Samples:
        kept = len(self.frames) - max(self.quiet - POST_ROLL, 0)
        return np.concatenate([frame.samples for frame in self.frames[:kept]])

    def cut(self) -> Cut:
        samples = self.samples()
        if 0 < (peak := np.abs(samples).max()) < FAINT_PEAK:
            samples *= RAISED_PEAK / peak
        overlapped = self.over_host > OVERLAPPED_SHARE * self.voiced
        return Cut(samples, self.onset.began - self.frames[0].time, overlapped, self.onset.player is None)
