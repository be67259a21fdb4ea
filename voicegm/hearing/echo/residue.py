"""Judges whether what the echo filter leaves behind is a player, and fades out what is not."""

import numpy as np

from voicegm.hearing.echo.path import BINS, HOP
from voicegm.hearing.samples import Samples

_EDGES = np.array([3, 8, 13, 19, 26, 34, 44, 56, 70, 88, 110, 138, 172, 212, BINS])
"""Of the bands, in bins of 31 Hz. Below the first there is only hum."""
BANDS = len(_EDGES) - 1
_CENTRES = (_EDGES[:-1] + _EDGES[1:]) / 2
_WINDOW = np.concatenate([np.hanning(2 * (2 * HOP - 64))[: 2 * HOP - 64], np.hanning(128)[64:]])
"""Leans to the present, so that a player's first sound is noticed in the hop where it begins."""
_WINDOW = (_WINDOW * np.sqrt(HOP / np.sum(_WINDOW**2))).astype(np.float32)

_SPREAD = 0.03
"""A loudspeaker's distortion puts some of each band's power in all the others."""
_DOUBT_SHARE = 0.06
"""The filter overrates its own doubt on purpose, to keep learning."""
_RING = 0.75
"""The power that a room keeps from one hop to the next."""
_LEAK_UP, _LEAK_DOWN, _LEAK_UP_UNDER_SPEECH = 1.25, 0.96, 1.005
"""Steps per hop. Their ratio makes the leak settle where about one hop in six exceeds it."""
_LEAK_RANGE = (1e-4, 2.0)
_NOISE_HOPS = 64
_FLOOR_RISE = 1.02
_SILENCE = 1e-7
_MARGIN = 3.0
"""By how much a band must exceed its expected residue to count."""
_LEAST_SHARE = 0.4
"""Of the hop's power that must be unexplained."""
_FAINTEST = 0.01
"""Against the echo's power."""
_LEAST_BANDS = 3
_CREDIT, _HANGOVER = 3, 12
"""Hops that each evident one adds to a player's turn, and the most. That bridges their weaker sounds."""
_TYPICAL_NOISE = 3.0
"""The room's noise, against its deepest trough in the last second."""
_FADING, _FADING_UNDER_SPEECH = (_MARGIN, 0.02), (0.1, 0.3)
"""The share of the expected residue taken away, and the least gain. Recognisers mind holes more than echo."""


def band_powers(spectrum_power: Samples) -> Samples:
    return np.add.reduceat(spectrum_power, _EDGES[:-1])


def measure(two_hops: Samples) -> Samples:
    """The power in each band, summed over channels."""
    return band_powers(np.square(np.abs(np.fft.rfft(two_hops.T * _WINDOW))).sum(axis=0))


class Residue:
    """How much of the echo gets past the filter, by distortion, long reverberation or movement."""

    def __init__(self) -> None:
        self._leak = np.full(BANDS, _LEAK_RANGE[1], np.float32)
        self._envelope = np.zeros(BANDS, np.float32)
        self._recent = np.full((_NOISE_HOPS, BANDS), np.inf, np.float32)
        self._noise = np.zeros(BANDS, np.float32)
        self._floor = np.full(BANDS, np.inf, np.float32)
        """The noise again, but slow to rise, so that a long line's echo does not become part of it."""
        self._speaking = 0
        self._evident = False

    @property
    def player(self) -> bool:
        return self._speaking > 0

    def distrust(self) -> None:
        self._leak[:] = _LEAK_RANGE[1]
        self._speaking = 0

    def follow_noise(self, left: Samples) -> None:
        self._recent[1:] = self._recent[:-1]
        self._recent[0] = left
        self._noise = _TYPICAL_NOISE * self._recent.min(axis=0) + _SILENCE
        self._floor = np.minimum(_FLOOR_RISE * self._floor, self._noise)

    def judge(self, left: Samples, echo: Samples, doubt: Samples) -> Samples:
        """Takes band powers of what is left and of the prediction. Returns each band's gain."""
        self._envelope = np.maximum(echo, _RING * self._envelope)
        source = self._envelope + _SPREAD * self._envelope.mean()
        expected = self._leak * source + _DOUBT_SHARE * doubt
        self.follow_noise(left)
        excess = np.maximum(left - _MARGIN * (expected + self._noise), 0)
        enough = max(_LEAST_SHARE * left.sum(), _FAINTEST * self._envelope.sum())
        evident = excess.sum() > enough and np.count_nonzero(excess) >= _LEAST_BANDS
        confirmed = evident and (self._evident or self.player)
        self._evident = bool(evident)
        self._speaking = min(self._speaking + _CREDIT, _HANGOVER) if confirmed else max(0, self._speaking - 1)
        up = _LEAK_UP_UNDER_SPEECH if self.player else _LEAK_UP
        step = np.where(left > self._leak * source + self._noise, up, _LEAK_DOWN)
        telling = source > 10 * left.min()
        self._leak = np.clip(np.where(telling, step, 1) * self._leak, *_LEAK_RANGE)
        fading, least = _FADING_UNDER_SPEECH if self.player or evident else _FADING
        gains: Samples = np.maximum(1 - fading * expected / (left + _SILENCE), least)
        return np.maximum(gains, self.to_noise(left))

    def to_noise(self, left: Samples) -> Samples:
        """The gains that leave only the room's own noise. Less would make that noise seem loud afterwards."""
        return np.sqrt(np.minimum(self._floor / (left + _SILENCE), 1))


class Fader:
    """Applies band gains to all channels through a minimum-phase filter, which adds no delay."""

    def __init__(self) -> None:
        self._response = np.ones(BINS, np.complex64)
        self._ramp = np.linspace(0, 1, HOP, dtype=np.float32)

    def apply(self, two_hops: Samples, gains: Samples) -> Samples:
        cepstrum = np.fft.irfft(np.interp(np.arange(BINS), _CENTRES, np.log(gains)))
        cepstrum[1:HOP] *= 2
        before, self._response = self._response, np.exp(np.fft.rfft(cepstrum[: HOP + 1], 2 * HOP))
        spectrum = np.fft.rfft(two_hops.T)
        old, new = (np.fft.irfft(spectrum * response)[:, HOP:] for response in (before, self._response))
        return np.asarray(old + self._ramp * (new - old), np.float32).T
