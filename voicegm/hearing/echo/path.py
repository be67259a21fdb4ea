"""Learns the way from the loudspeaker to one microphone, and so predicts the echo.

A partitioned frequency-domain Kalman filter models the room. It slows down by itself while a player speaks,
and knows how wrong it may still be at each frequency. A second, tiny one follows the clocks' drift.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.samples import Samples

HOP = 256
BINS = HOP + 1
PARTITIONS = 30
"""Of one hop each: about half a second of room."""
LEAD = 3 * HOP - HOP // 2
"""The filter starts this many samples before the strongest echo, which need not be the first."""

_DECAY = 0.7
"""Of a living room's echo, in power, from one hop to the next."""
_WANDER = 2e-4
"""The share of the path's power that may change in one hop."""
_MISFIT_WANDER = 0.01
_NOVELTY = 0.08
"""How much of a hop is news. Speech repeats itself from hop to hop, so the textbook half is overconfident."""
_EMPHASIS = 0.9
"""The filter learns from signals with their treble lifted, or the bass of speech would drown the rest."""
_NEIGHBOURS = np.array([0.5, 0, 0.5], np.float32)
_FIT_MEMORY = 0.7
_SURPRISE = 0.3
"""The least error, against the filter's own doubt, that more learning would not explain."""
_RESEMBLANCE = 0.2
"""A squared correlation."""
_SETTLED_HOPS = 45
_DRY = 0.85
"""The share of the path's power in its strongest partition."""
_HEADROOM = 8.0
_SPEECH_BINS = slice(6, 130)
_NOISE_MEMORY = 0.6
_CAUTION = 10.0
"""By how much more the error counts as noise while a player is speaking."""
_TINY = 1e-10
_OMEGA = np.linspace(0, np.pi, BINS).astype(np.float32)
_EMPHASIS_POWER = (1 + _EMPHASIS**2 - 2 * _EMPHASIS * np.cos(_OMEGA)).astype(np.float32)
_SINC_TAPS = np.arange(-16, 17)
_SINC_WINDOW = np.kaiser(len(_SINC_TAPS), 6.0)

_LIKELY_DRIFT = 100e-6 * HOP
"""In samples per hop."""
_DRIFT_WANDER = np.diag([1e-4, 1e-8])
_TIMING_DOUBT = 20.0
"""Neighbouring bins and hops are not independent evidence, as the estimate of timing assumes."""


@dataclass(frozen=True)
class Prediction:
    echo: Samples
    doubt: NDArray[np.float32]
    """The power by which `echo` may be wrong, in each bin."""


class _Drift:
    """The delay in samples, and its change per hop."""

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self._rate = 0.0
        self._covariance = np.diag([0.0, _LIKELY_DRIFT**2])

    def advance(self) -> None:
        step = np.array([[1.0, 1.0], [0.0, 1.0]])
        self.delay += self._rate
        self._covariance = step @ self._covariance @ step.T + _DRIFT_WANDER

    def correct(self, lateness: float, variance: float) -> float:
        """Takes in one measurement, and returns how far it moved the delay."""
        gain = self._covariance[0] / (self._covariance[0, 0] + variance)
        self._covariance = self._covariance - np.outer(gain, self._covariance[0])
        self.delay += gain[0] * lateness
        self._rate += gain[1] * lateness
        return float(gain[0] * lateness)


class EchoPath:
    def __init__(self, delay: int, gain: float) -> None:
        """`delay` is that of the strongest echo, in samples. `gain` is a guess at the path's power."""
        start = max(0, delay - LEAD)
        after_peak = np.arange(PARTITIONS) - (delay - start) // HOP
        profile = np.where(after_peak < 0, 0.3 ** np.abs(after_peak), _DECAY ** np.abs(after_peak))
        self._drift = _Drift(start)
        self._played = np.zeros((2, PARTITIONS, BINS), np.complex64)  # as it was, and emphasised
        self._weights = np.zeros((PARTITIONS, BINS), np.complex64)
        self._variance = np.outer(gain * profile, np.ones(BINS)).astype(np.float32)
        self._noise = np.zeros(BINS, np.float32)
        self._fit = np.zeros((2, 2))
        self._age = 0
        self._doubt = self.misfit = 0.0
        """If the path seems to have changed, the share of the prediction that is missing or surplus."""

    def rest(self) -> None:
        """A hop passes with nothing to hear. The clocks drift on."""
        self._drift.advance()

    def step(self, played: Samples, mic: Samples, player: bool = False) -> Prediction:
        """Predicts the echo in the last hop of `mic`, then learns from it. Both are histories up to now."""
        self._drift.advance()
        sent = _delayed(played, self._drift.delay)
        self._played[:, 1:] = self._played[:, :-1]
        self._played[:, 0] = np.fft.rfft([sent[1:], _emphasised(sent)])
        echo, bright_echo = np.fft.irfft((self._weights * self._played).sum(axis=1))[:, HOP:]
        bright = np.zeros((2, 2 * HOP), np.float32)
        bright[:, HOP:] = _emphasised(mic[-HOP - 1 :]) - bright_echo, bright_echo
        error, expected = np.fft.rfft(bright)
        self._noise = _NOISE_MEMORY * self._noise + (1 - _NOISE_MEMORY) * _power(error)
        doubt = self._learn(error, self._noise * (_CAUTION if player else 1))
        self._compare(bright, float(doubt.mean()))
        self._follow_drift(error, expected)
        return Prediction(echo, doubt / _EMPHASIS_POWER)

    def _compare(self, error_and_echo: Samples, doubt: float) -> None:
        """A jump in delay or volume leaves an error that resembles the prediction. A voice does not."""
        self._fit = _FIT_MEMORY * self._fit + error_and_echo @ error_and_echo.T
        self._doubt = _FIT_MEMORY * self._doubt + doubt
        (left, shared), (_, predicted) = self._fit
        changed = shared**2 > _RESEMBLANCE * left * predicted and left > _SURPRISE * self._doubt
        self.misfit = abs(shared) / predicted if changed and predicted > 0 else 0.0

    def _learn(self, error: NDArray[np.complex64], noise: Samples) -> Samples:
        played = self._played[1]
        power = _power(played)
        doubt: Samples = (self._variance * power).sum(axis=0) / 2
        # A strong bin leaks into its neighbours, which must not learn from that.
        leaked = np.maximum(doubt, np.convolve(doubt, _NEIGHBOURS, "same"))
        gain = self._variance / (leaked + noise + _TINY)
        change = np.fft.irfft(gain * played.conj() * error)
        self._weights += np.fft.rfft(change[:, :HOP], 2 * HOP)
        wander = _WANDER + _MISFIT_WANDER * min(self.misfit, 1.0)
        self._variance *= (1 - wander) * (1 - _NOVELTY * gain * power)
        learnt = _power(self._weights)
        self._variance += wander * learnt
        self._narrow(learnt[:, _SPEECH_BINS].mean(axis=1))
        return doubt

    def _narrow(self, by_partition: Samples) -> None:
        """With next to no reverberation, learning is much quicker if it stops looking for any."""
        self._age += 1
        if self._age > _SETTLED_HOPS and by_partition.max() > _DRY * by_partition.sum():
            np.minimum(self._variance, _HEADROOM * by_partition[:, np.newaxis] + _TINY, out=self._variance)

    def _follow_drift(self, error: NDArray[np.complex64], expected: NDArray[np.complex64]) -> None:
        """An echo that is late by a fraction of a sample leaves an error in quadrature with it."""
        weight = _OMEGA / (self._noise + 1e-3 * _power(expected) + _TINY)
        information = float((weight * _OMEGA * _power(expected)).sum())
        if information > _TINY:
            lateness = -float((weight * (error * expected.conj()).imag).sum()) / information
            moved = self._drift.correct(lateness, _TIMING_DOUBT / information)
            self._played *= np.exp(-1j * _OMEGA * moved).astype(np.complex64)


def _delayed(history: Samples, delay: float) -> Samples:
    """The last two hops and one sample of `history`, as they were a fractional number of samples ago."""
    reach = len(_SINC_TAPS) // 2
    delay = min(max(delay, 0.0), len(history) / 2)
    whole = round(delay)
    end = len(history) - whole
    stretch = np.zeros(2 * HOP + 1 + 2 * reach, np.float32)
    known = history[end - 2 * HOP - 1 - reach : end + reach]
    stretch[: len(known)] = known
    kernel = np.sinc(_SINC_TAPS - (delay - whole)) * _SINC_WINDOW
    return np.convolve(stretch, kernel, "valid").astype(np.float32)


def _emphasised(samples: Samples) -> Samples:
    return samples[1:] - np.float32(_EMPHASIS) * samples[:-1]


def _power(spectrum: NDArray[np.complex64]) -> NDArray[np.float32]:
    return np.square(np.abs(spectrum), dtype=np.float32)
