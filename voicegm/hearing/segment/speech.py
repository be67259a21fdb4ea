"""A stretch of speech as it grows, and what a track asks of whoever decodes it."""

import math
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from voicegm.core.events import Onset
from voicegm.core.speech import SAMPLE_RATE, Expectation, Heard
from voicegm.hearing.samples import Samples
from voicegm.hearing.segment.activity import FRAME, pitch

FRAME_SECONDS = FRAME / SAMPLE_RATE
POST_ROLL = 4
"""Frames of silence after which recognition starts, so that it is done by the time the pause has passed."""
OVERLAPPED_SHARE = 0.4
FAINT_PEAK, RAISED_PEAK = 0.02, 0.1
"""Sound that is fainter than the first is raised to the second. Vosk needs that."""
TALK_MEMORY = 3.0
"""Seconds of silence in which earlier talk fades by a factor of e."""
CONVERSATION, SAME_VOICE = 1.8, 6.0
"""Seconds of recent talk that make a conversation, and the decibels by which a voice stands out from it."""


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
class Talk:
    """The recent speech on a track that settled nothing."""

    ended: float = -math.inf
    seconds: float = 0.0
    peak: float = 0.0

    def joined(self, began: float, ended: float, peak: float) -> "Talk":
        old, new = self.seconds * math.exp(min(self.ended - began, 0) / TALK_MEMORY), ended - began
        return Talk(ended, old + new, (old * self.peak + new * peak) / (old + new))


@dataclass(frozen=True)
class Setting:
    """What went on round a stretch of speech."""

    talk: float = 0.0
    """Seconds of earlier talk."""
    lull: float = math.inf
    """Seconds since that ended."""
    louder: float = 0.0
    """Decibels above that talk."""
    clearance: float = 0.0
    """Decibels above the background."""
    over_host: float = 0.0
    """The share of it that was said while the host was speaking."""
    pitch: float = 150.0
    """Hertz. Both engines hear a child's voice, or a raised one, less well."""

    @property
    def recent_talk(self) -> float:
        return self.talk * math.exp(-self.lull / TALK_MEMORY)

    @property
    def in_conversation(self) -> bool:
        """Such speech is nearly always talk, so hearing spends less time on it."""
        return self.recent_talk >= CONVERSATION and self.louder < SAME_VOICE

    @property
    def overlapped(self) -> bool:
        return self.over_host > OVERLAPPED_SHARE


@dataclass(frozen=True)
class Cut:
    samples: Samples
    """Frames by channels."""
    lead: float
    """Seconds before the voice starts."""
    setting: Setting
    shared: bool
    """The microphone is nobody's own, so it may hold several people."""


@dataclass(frozen=True)
class Result:
    heard: Heard = field(default_factory=Heard)
    settles: bool = False
    """Nothing that could follow would change the matter."""
    others: tuple[tuple[float, Heard], ...] = ()
    """Whoever else began before the stretch was over, each with the seconds into the cut."""


class Decoder(Protocol):
    def anticipate(self, id: int, samples: Samples, expectation: Expectation) -> None:
        """The speech goes on, and this is what there is so far."""

    def decode_early(self, cut: Cut, expectation: Expectation) -> Heard | None:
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
    background: float
    after: Talk
    over_host: int = 0
    quiet: int = 0
    """Frames since the last voiced one."""
    result: Result | None = None
    decoded_early: bool = False

    @property
    def ended(self) -> float:
        return self.frames[-1 - self.quiet].time + FRAME_SECONDS

    @property
    def setting(self) -> Setting:
        lull, louder = max(self.onset.began - self.after.ended, 0), self.peak - self.after.peak
        return Setting(
            self.after.seconds, lull, louder, self.peak - self.background, self.over_host / self.voiced
        )

    def samples(self) -> Samples:
        kept = len(self.frames) - max(self.quiet - POST_ROLL, 0)
        return np.concatenate([frame.samples for frame in self.frames[:kept]])

    def cut(self) -> Cut:
        samples = self.samples()
        if 0 < (peak := np.abs(samples).max()) < FAINT_PEAK:
            samples *= RAISED_PEAK / peak
        setting = replace(self.setting, pitch=pitch(samples.mean(axis=1)))
        return Cut(samples, self.onset.began - self.frames[0].time, setting, self.onset.player is None)
