"""Finds how late each phone's sound is, from the host's own voice, which they all hear at about once.

No browser knows its microphone's delay, and that differs between phones by more than a close race does.
"""

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.ports import FindEcho
from voicegm.devices.recording import Samples

WINDOW = 28_000
"""Frames compared at a time, from the moment that the host makes a sound."""
EARLIEST = SAMPLE_RATE // 4
"""Frames by which a wrong clock may put an echo before its cause."""
AGREEMENT = 0.008
"""Seconds. A reading is believed when the one before it was this close."""


class Lags:
    """For blocks that stay in one alignment. Column 0 is the table's."""

    def __init__(self, find_echo: FindEcho) -> None:
        self._find_echo = find_echo
        self._window: list[Samples] = []
        self._readings: dict[int, float] = {}

    def observe(self, samples: Samples, played: Samples) -> dict[int, float]:
        """Now and then, the seconds by which some columns lag behind the table's."""
        if self._window or played.any():
            self._window.append(np.column_stack([played, samples]))
        if sum(map(len, self._window)) < WINDOW:
            return {}
        reference, *columns = np.concatenate(self._window)[:WINDOW].T
        self._window = []
        found = (self._find_echo(reference, np.pad(column, (EARLIEST, 0))) for column in columns)
        fresh = {column: delay for column, delay in enumerate(found) if delay is not None}
        sure = {
            column: delay
            for column, delay in fresh.items()
            if abs(delay - self._readings.get(column, np.inf)) < AGREEMENT
        }
        self._readings |= fresh
        if 0 not in sure and (0 in self._readings or len(sure) < 2):
            return {}
        # A table that hears no echo, as with headphones, leaves the phones to agree among themselves.
        base = sure.pop(0) if 0 in sure else min(sure.values())
        return {column: delay - base for column, delay in sure.items()}
