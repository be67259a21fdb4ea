"""One phone's recent sound, read by the time at which it was captured."""

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples
from voicegm.devices.timing import SampleClock

KEPT = 16 * SAMPLE_RATE
"""Frames. After a busy moment, one phone's backlog can arrive this far ahead of another's."""


class Phone:
    """Echo removal needs a steady stream, so reading runs straight on, and moves only when it is aligned."""

    def __init__(self, lag: float) -> None:
        self.lag = lag
        """Seconds by which its sound is stamped later than the table's: input delay, and clock error."""
        self.late = False
        """It has kept the others waiting too long, and is not waited for until it is prompt again."""
        self._clock = SampleClock()
        self._ring = np.zeros(KEPT, np.float32)
        self._end = 0
        """The index after the newest frame."""
        self._cursor: int | None = None

    def add(self, index: int, samples: Samples, captured: float) -> None:
        """`captured` is when the last frame was, or a little later. Frames that were skipped are silence."""
        if index < self._end:
            return
        fresh = np.pad(samples, (min(index - self._end, KEPT), 0))
        self._end = index + len(samples)
        self._ring[np.arange(self._end - len(fresh), self._end) % KEPT] = fresh
        self._clock.observe(self._end, captured)

    def covers(self, time: float, frames: int) -> bool:
        return max(self._cursor or 0, self._index_at(time)) + frames <= self._end

    def behind(self, time: float) -> float:
        """Seconds from its newest sound to this time."""
        return (self._index_at(time) - self._end) / SAMPLE_RATE

    def slip(self, time: float) -> float:
        """Seconds from where the next read starts to where it should, for sound from this time."""
        return np.inf if self._cursor is None else (self._index_at(time) - self._cursor) / SAMPLE_RATE

    def align(self, time: float) -> None:
        self._cursor = self._index_at(time)

    def read(self, frames: int) -> Samples:
        """What has not arrived, or is no longer kept, is silence."""
        assert self._cursor is not None, "align() comes first"
        wanted = self._cursor + np.arange(frames)
        self._cursor += frames
        kept = (wanted >= self._end - KEPT) & (wanted < self._end)
        return np.where(kept, self._ring[wanted % KEPT], np.float32(0))

    def _index_at(self, time: float) -> int:
        return round((time + self.lag - self._clock.time_of(0)) * SAMPLE_RATE)
