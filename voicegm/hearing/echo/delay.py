"""Finds how long a played sound takes to come back through the microphone, by GCC-PHAT."""

import numpy as np
from numpy.typing import NDArray

from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import Samples

WINDOW = 4096
"""Samples of the microphone compared at a time."""
SPAN = 16384
"""Samples of played sound that they are compared with."""
LONGEST_DELAY = SPAN - WINDOW

_BAND_HZ = (150, 7000)
_MEMORY = 0.85
_WEAKEST_BIN = 1e-4
"""Against the mean. Whitening stops here, or bins that hold only rounding noise would get an equal vote."""
_LEAST_PROMINENCE = 9.0
"""Of the peak, in standard deviations of all lags. Unrelated voices reach about 7."""
_SAME_DELAY = 128
"""Samples."""
_TAPER = np.hanning(WINDOW).astype(np.float32)


class DelaySearch:
    """Gathers evidence from one window after another."""

    def __init__(self) -> None:
        self._cross = np.zeros(SPAN // 2 + 1, np.complex128)
        self._last: int | None = None

    def add(self, played: Samples, recorded: Samples) -> int | None:
        """The delay in samples, once it is clear. Both signals end now, and hold at least `SPAN` samples.

        Two windows in a row must agree: one that the echo has barely entered can peak at a wrong delay.
        """
        window = np.zeros(SPAN, np.float32)
        window[-WINDOW:] = recorded[-WINDOW:] * _TAPER
        self._cross = _MEMORY * self._cross + np.fft.rfft(window) * np.fft.rfft(played[-SPAN:]).conj()
        before, self._last = self._last, _clear_peak(self._cross, LONGEST_DELAY)
        if before is None or self._last is None:
            return None
        return self._last if abs(self._last - before) <= _SAME_DELAY else None


def echo_delay(played: Samples, recorded: Samples) -> float | None:
    """Seconds from a sound in `played` to its echo in `recorded`, or None if there is no echo.

    Both are mono, and start at the same moment.
    """
    if not len(played) or not len(recorded):
        return None
    size = 1 << (len(played) + len(recorded)).bit_length()
    lag = _clear_peak(np.fft.rfft(recorded, size) * np.fft.rfft(played, size).conj(), len(recorded))
    return None if lag is None else lag / SAMPLE_RATE


def _clear_peak(cross: NDArray[np.complex128], lags: int) -> int | None:
    magnitude = np.abs(cross)
    if not magnitude.any():
        return None
    hertz = np.linspace(0, SAMPLE_RATE / 2, len(cross))
    in_band = (hertz >= _BAND_HZ[0]) & (hertz <= _BAND_HZ[1])
    whitened = in_band * cross / (magnitude + _WEAKEST_BIN * magnitude.mean())
    correlation = np.abs(np.fft.irfft(whitened)[:lags])
    peak = int(correlation.argmax())
    # Against its neighbours too: two unrelated bursts correlate a little at every lag where they overlap.
    nearby = correlation[max(0, peak - WINDOW // 2) : peak + WINDOW // 2]
    spread = np.sqrt(max(np.mean(correlation**2), np.mean(nearby**2)))
    return peak if correlation[peak] > _LEAST_PROMINENCE * spread else None
