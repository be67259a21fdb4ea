"""Cuts sound as the listener does in play, so that weights are fitted on what they will meet."""

import numpy as np

from voicegm.core.events import Onset
from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.hearing.decode.race import LONGEST_CROWD
from voicegm.hearing.samples import frames_in
from voicegm.hearing.segment.activity import FRAME
from voicegm.hearing.segment.speech import Frame, Result
from voicegm.hearing.segment.track import Track

_RACE = Expectation("answer", pause=0.2, patience=0.2)
_SILENCE = 0.5
_EARLY, _AUDIBLE = 0.15, 0.2
"""Seconds. A voice is in a cut if it starts at most the first before it, and the second before its end."""


class _Cutter:
    """A decoder that only keeps what it is given, with when each cut starts."""

    def __init__(self, hasty):
        self.cuts, self._hasty, self._began = [], hasty, 0.0

    def open(self, began, expectation):
        self._began = began
        return Onset(0, began, 0), expectation

    def anticipate(self, id, samples, expectation): ...

    def glance(self, cut, expectation): ...

    def conclude(self, id, samples): ...

    def recognise(self, cut, expectation):
        self.cuts.append((cut, self._began - cut.lead))
        return Result(settles=self._hasty)


def cuts_of(samples, expectation, hasty=False):
    """Each cut, and the seconds into the sound at which it starts. A `hasty` listener waits for no more."""
    cutter, sound = _Cutter(hasty), np.pad(samples, frames_in(_SILENCE))[:, np.newaxis].astype(np.float32)
    track = Track(cutter, lambda began, player: cutter.open(began, expectation), None)
    for at in range(0, len(sound) - FRAME, FRAME):
        list(track.hear(Frame(sound[at : at + FRAME], at / SAMPLE_RATE - _SILENCE)))
    return cutter.cuts


def first_stretch(samples, times):
    """The cut that holds the first voice, and the seconds into it at which its voices start.

    The cut is None if the listener missed that voice, or would not split so long a stretch.
    """
    for cut, start in reversed(cuts_of(samples, _RACE)):
        inside = times[times < start + len(cut.samples) / SAMPLE_RATE - _AUDIBLE] - start
        if len(inside) and inside[0] > -_EARLY and len(cut.samples) <= frames_in(LONGEST_CROWD):
            return cut, inside
    return None, times
