"""Relates a microphone's count of samples to the clock, and to the loudspeaker's count."""

import statistics
from collections import deque

from voicegm.core.speech import SAMPLE_RATE

READINGS = 31
"""About a second of blocks."""
TOLERANCE = SAMPLE_RATE // 80
"""How far the two counts may slip, beyond their jitter, before they are paired anew."""
MARGIN = SAMPLE_RATE // 80
"""Pairing with slightly older sound spares a wait for the loudspeaker's next callback.

The two together stay below the loudspeaker's own buffering, so that no echo comes before its reference.
"""


class SampleClock:
    """Audio can arrive late but never early, so the promptest recent arrival tells the time."""

    def __init__(self) -> None:
        self._origins: deque[float] = deque(maxlen=READINGS)

    def observe(self, count: int, when: float) -> None:
        self._origins.append(when - count / SAMPLE_RATE)

    def time_of(self, index: int) -> float:
        return min(self._origins) + index / SAMPLE_RATE


class Pairing:
    """Pairs each sample heard with the one being handed to the loudspeaker at that moment.

    Echo removal needs an offset that holds still, so jitter is ignored. Only a lasting slip (lost
    samples, or two crystals drifting apart) moves it, and then in one jump.
    """

    def __init__(self) -> None:
        self.offset = 0
        self._readings: deque[int] = deque(maxlen=READINGS)

    def observe(self, heard: int, played: int) -> None:
        self._readings.append(played - heard - MARGIN)
        # A busy machine scatters the readings, so every one of them must agree that there was a slip.
        slip = max(min(self._readings) - self.offset, self.offset - max(self._readings))
        if len(self._readings) < READINGS or slip > TOLERANCE:
            self.offset = statistics.median_low(self._readings)
