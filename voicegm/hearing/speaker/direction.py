"""Describes where a voice came from, by how its sound differs between a microphone's channels.

The description is the whole GCC-PHAT curve and not just its peak. That needs no knowledge of the microphone's
shape, and the table's first reflections help to tell apart two seats that mirror each other.
"""

import numpy as np

from voicegm.hearing.samples import Samples

_FRAME, _STEP = 512, 128
_LAGS = np.arange(-16, 17)
"""In samples: enough for capsules 34 cm apart."""
_MOST_PAIRS = 3
_LOWEST_BIN = 8
_ECHO_STEPS = 4
_WINDOW = np.hanning(_FRAME).astype(np.float32)


def direction_of(samples: Samples) -> Samples:
    """A vector of length 1, or an empty one if the channels have nothing to tell."""
    others = samples[:, 1 : 1 + _MOST_PAIRS]
    differ = any(other.any() and not np.array_equal(other, samples[:, 0]) for other in others.T)
    if not differ or len(samples) < _FRAME + _ECHO_STEPS * _STEP:
        return np.zeros(0, np.float32)
    frames = np.lib.stride_tricks.sliding_window_view(samples[:, : 1 + _MOST_PAIRS], _FRAME, axis=0)[::_STEP]
    spectra = np.fft.rfft(frames * _WINDOW)
    power = np.square(np.abs(spectra)).mean(axis=1)
    # Sound that has just risen came straight from the mouth: its echoes have yet to arrive.
    before = power[:-_ECHO_STEPS] + np.percentile(power, 25, axis=0)
    weight = np.square(np.clip(1 - 2 * before / (power[_ECHO_STEPS:] + 1e-12), 0, 1))
    weight[:, :_LOWEST_BIN] = 0
    cross = spectra[_ECHO_STEPS:, 1:] * spectra[_ECHO_STEPS:, :1].conj()
    phases = (weight[:, np.newaxis] * cross / (np.abs(cross) + 1e-12)).sum(axis=0)
    curve = np.fft.irfft(phases / (weight.sum(axis=0) + 1))[:, _LAGS].ravel()
    return np.asarray(curve / (np.linalg.norm(curve) or 1), np.float32)
