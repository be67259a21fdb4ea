"""Learns the way from the loudspeaker to one microphone, and so predicts the echo.

A partitioned frequency-domain Kalman filter models the room. It slows down by itself while a player speaks,
and knows how wrong it may still be at each frequency. A second, tiny one follows the drift between the clocks.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicegm.hearing.delay import Samples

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
_EARLY_WANDER = 0.3
"""Divided by the filter's age in hops. It sends the first learning to where the echo turns out to be."""
_NOISE_MEMORY = 0.6
_TINY = 1e-10
_OMEGA = np.linspace(0, np.pi, BINS).astype(np.float32)
_SINC_TAPS = np.arange(-16, 17)
_SINC_WINDOW = np.kaiser(len(_SINC_TAPS), 6.0)

_LIKELY_DRIFT = 100e-6 * HOP
"""In samples per hop."""
_DRIFT_WANDER = np.diag([1e-7, 1e-12])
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
        """`delay` is that of the strongest echo, in samples, and `gain` a guess at the echo's share of power."""
        start = max(0, delay - LEAD)
        after_peak = np.arange(PARTITIONS) - (delay - start) // HOP
        profile = np.where(after_peak < 0, 0.3 ** np.abs(after_peak), _DECAY ** np.abs(after_peak))
        self._drift = _Drift(start)
        self._played = np.zeros((PARTITIONS, BINS), np.complex64)
        self._weights = np.zeros((PARTITIONS, BINS), np.complex64)
        self._variance = np.outer(gain * profile, np.ones(BINS)).astype(np.float32)
        self._noise = np.zeros(BINS, np.float32)
        self._age = 0

    def rest(self) -> None:
        """A hop passes with nothing to hear. The clocks drift on."""
        self._drift.advance()

    def step(self, played: Samples, mic: Samples) -> Prediction:
        """Predicts the echo in this hop of `mic`, then learns from it. `played` is the history up to now."""
        self._drift.advance()
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(_delayed(played, self._drift.delay))
        echo = np.fft.irfft((self._weights * self._played).sum(axis=0))[HOP:]
        power = _power(self._played)
        doubt = (self._variance * power).sum(axis=0)
        error, expected = np.fft.rfft(np.pad(np.stack([mic - echo, echo]), ((0, 0), (HOP, 0))))
        self._noise = _NOISE_MEMORY * self._noise + (1 - _NOISE_MEMORY) * _power(error)
        self._learn(error, power, doubt)
        self._follow_drift(error, expected)
        return Prediction(echo, doubt / 2)

    def _learn(self, error: NDArray[np.complex64], power: Samples, doubt: Samples) -> None:
        gain = self._variance / (doubt + 2 * self._noise + _TINY)
        change = np.fft.irfft(gain * self._played.conj() * error)
        self._weights += np.fft.rfft(change[:, :HOP], 2 * HOP)
        self._age += 1
        wander = max(_WANDER, min(0.02, _EARLY_WANDER / self._age))
        self._variance *= (1 - wander) * (1 - gain * power / 2)
        self._variance += wander * _power(self._weights)

    def _follow_drift(self, error: NDArray[np.complex64], expected: NDArray[np.complex64]) -> None:
        """An echo that is late by a fraction of a sample leaves an error in quadrature with it."""
        weight = _OMEGA / (self._noise + 1e-3 * _power(expected) + _TINY)
        information = float((weight * _OMEGA * _power(expected)).sum())
        if information > _TINY:
            lateness = -float((weight * (error * expected.conj()).imag).sum()) / information
            moved = self._drift.correct(lateness, _TIMING_DOUBT / information)
            self._played *= np.exp(-1j * _OMEGA * moved)


def _delayed(history: Samples, delay: float) -> Samples:
    """The last two hops of `history`, as they were a fractional number of samples ago."""
    reach = len(_SINC_TAPS) // 2
    delay = min(max(delay, 0.0), len(history) / 2)
    whole = round(delay)
    end = len(history) - whole
    stretch = np.zeros(2 * HOP + 2 * reach, np.float32)
    known = history[end - 2 * HOP - reach : end + reach]
    stretch[: len(known)] = known
    kernel = np.sinc(_SINC_TAPS - (delay - whole)) * _SINC_WINDOW
    return np.convolve(stretch, kernel, "valid").astype(np.float32)


def _power(spectrum: NDArray[np.complex64]) -> NDArray[np.float32]:
    return np.square(np.abs(spectrum), dtype=np.float32)
