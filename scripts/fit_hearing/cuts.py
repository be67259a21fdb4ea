"""Cuts sound as the listener does in play, so that weights are fitted on what they will meet."""

import numpy as np

from voicegm.core.events import Onset
from voicegm.core.speech import SAMPLE_RATE, Expectation
from voicegm.hearing.decode.dispatch import LONGEST_CROWD
from voicegm.hearing.echo.canceller import Cleaned, EchoCanceller
from voicegm.hearing.samples import frames_in
from voicegm.hearing.segment.activity import FRAME
from voicegm.hearing.segment.speech import Frame, Result
from voicegm.hearing.segment.track import Track

_RACE = Expectation("answer", pause=0.2, patience=0.2)
_SILENCE = 0.5
_WHOLE = 0.9
_EARLY, _AUDIBLE = 0.15, 0.2
"""Seconds. A voice is in a cut if it starts at most the first before it, and the second before its end."""


class _Cutter:
    """A decoder that only keeps what it is given, with when each cut starts."""

    def __init__(self):
        self.cuts, self._began = [], 0.0

    def open(self, began, expectation):
        self._began = began
        return Onset(0, began, 0), expectation

    def anticipate(self, id, samples, expectation): ...

    def decode_early(self, cut, expectation): ...

    def conclude(self, id, samples): ...

    def recognise(self, cut, expectation):
        self.cuts.append((cut, self._began - cut.lead))
        return Result()


def cuts_of(samples, expectation, played=None):
    """Each cut, and the seconds into the sound at which it starts. `played` is the host's own sound."""
    cutter, sound = _Cutter(), np.pad(samples, frames_in(_SILENCE))[:, np.newaxis].astype(np.float32)
    track = Track(cutter, lambda began, player: cutter.open(began, expectation), None)
    echo, played = (None, None) if played is None else (EchoCanceller(), np.pad(played, frames_in(_SILENCE)))
    for at in range(0, len(sound) - FRAME, FRAME):
        frame = sound[at : at + FRAME]
        cleaned = echo.process(frame, played[at : at + FRAME]) if echo else Cleaned(frame)
        list(track.hear(Frame(cleaned.samples, at / SAMPLE_RATE - _SILENCE, cleaned.host, cleaned.only_echo)))
    list(track.flush())
    return cutter.cuts


def share_of(span, cut, start):
    """How much of a span of time lies in a cut."""
    return (min(span[1], start + len(cut.samples) / SAMPLE_RATE) - max(span[0], start)) / (span[1] - span[0])


def holding(span, cuts):
    """The first cut that holds nearly all of a span, or else one that holds over half of it."""
    cut, start = max(cuts, key=lambda each: min(share_of(span, *each), _WHOLE), default=(None, 0))
    return cut if cut and share_of(span, cut, start) > 0.5 else None


def first_stretch(samples, times):
    """The cut that holds the first voice, and the seconds into it at which its voices start.

    The cut is None if the listener missed that voice, or would not split so long a stretch.
    """
    for cut, start in reversed(cuts_of(samples, _RACE)):
        inside = times[times < start + len(cut.samples) / SAMPLE_RATE - _AUDIBLE] - start
        if len(inside) and inside[0] > -_EARLY and len(cut.samples) <= frames_in(LONGEST_CROWD):
            return cut, inside
    return None, times
