"""Tells which of several players' microphones hold their owner's voice, and which only a neighbour's.

Level alone cannot: a room's echo reaches every microphone nearly as loudly as the voice reaches its own, and
two people may speak at once. But two voices seldom share a narrow band, so each band is judged by itself.
"""

from collections.abc import Sequence

import numpy as np

from voicegm.hearing.samples import Samples
from voicegm.hearing.segment.activity import FRAME

_BINS = slice(4, 244)
_BAND = 4
"""Bins of 31 Hz."""
_TAPER = np.hanning(FRAME) ** 0.5
_RING = 0.4
"""The power that a band keeps from one frame to the next, as it dies away in the room."""
_MARGIN = 2.0
"""A band is a microphone's own by as much as it has over this many times the loudest other's power."""
_TO_START, _TO_GO_ON = 0.38, 0.06
"""Shares of a frame that must be a microphone's own."""
_HANGOVER = 3
"""Frames."""
_DIED_AWAY = 0.05
"""A band that has fallen to this share of its recent power holds only echo."""
_RECALL = 0.8
_LEAST_ECHOES, _MOST_ECHOES = 40, 3000
"""Bands. The gains start as equal, with the weight of the first, and are a mean of the last so many."""
_DEAD = 1e-9


class Bleed:
    def __init__(self, microphones: int) -> None:
        self._ringing = np.zeros((microphones, (_BINS.stop - _BINS.start) // _BAND))
        self._held = np.zeros(microphones, int)
        self._recent = np.zeros(self._ringing.shape[1])
        self._log_gains = np.zeros(microphones)
        self._echoes = _LEAST_ECHOES

    def judge(self, frames: Sequence[Samples]) -> list[bool]:
        """For each microphone's next frame (by channels), whether it holds nothing of its owner."""
        if len(frames) == 1:
            return [False]
        spectra = np.fft.rfft([frame.mean(axis=1) * _TAPER for frame in frames])[:, _BINS]
        power = np.square(np.abs(spectra)).reshape(len(frames), -1, _BAND).sum(axis=2) + 1e-12
        self._learn_gains(power)
        power /= np.exp(self._log_gains)[:, np.newaxis]
        self._ringing = np.maximum(power, _RING * self._ringing)
        ranked = np.sort(self._ringing, axis=0)
        second, loudest = ranked[-2], ranked[-1]
        others = np.where(self._ringing == loudest, second, loudest)
        weight = loudest**-0.5  # Or the other voice's few strongest bands would outvote all the rest.
        own = np.maximum(power - _MARGIN * others, 0) @ weight / (power @ weight)
        speaking = own > np.where(self._held > 0, _TO_GO_ON, _TO_START)
        self._held = np.where(speaking, _HANGOVER, np.maximum(self._held - 1, 0))
        return [not held for held in self._held]

    def _learn_gains(self, power: Samples) -> None:
        """The echo that follows a sound is equally loud all round a table, so it shows each one's gain."""
        live = power.mean(axis=1) > _DEAD
        if live.sum() < 2:
            return
        levels = np.log(power[live])
        usual = np.exp(levels.mean(axis=0))
        self._recent = np.maximum(usual, _RECALL * self._recent)
        echoes = usual < _DIED_AWAY * self._recent
        if echoes.any():
            gaps = levels[:, echoes].mean(axis=1) - self._log_gains[live]
            self._echoes = min(self._echoes + int(echoes.sum()), _MOST_ECHOES)
            self._log_gains[live] += (gaps - gaps.mean()) * echoes.sum() / self._echoes
