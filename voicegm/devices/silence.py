"""Tells a dead or muted microphone from a quiet room."""

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

DEAD_SECONDS = 4.0
"""Of exact zeros, from a microphone known to hiss."""
HISS_SECONDS = 15.0
FIRST_HISS_SECONDS = 3.0
"""Sound unbroken for this long is hiss, not speech. Less will do if it has never dropped out before."""
GLITCH_SECONDS = 0.2
"""Zeros for less than this are a lost buffer, and break nothing."""
NEVER_HEARD_SECONDS = 30.0
HOST_SECONDS = 3.0
"""One that has never made a sound is dead after this long, if the host has spoken for that much of it."""


class SilenceWatch:
    """Exact zeros alone prove nothing: noise gates and virtual devices give them whenever nobody speaks."""

    def __init__(self) -> None:
        self._zeros = 0.0
        self._host = 0.0
        self._unbroken = 0.0
        self._gated = False

    def observe(self, samples: Samples, played: Samples) -> bool:
        """Whether the microphone now counts as dead."""
        seconds = len(samples) / SAMPLE_RATE
        if samples.any():
            if self._zeros > GLITCH_SECONDS:
                self._gated, self._unbroken = True, 0.0
            self._zeros = 0.0
            self._unbroken += seconds
            return False
        self._zeros += seconds
        self._host += seconds * bool(played.any())
        return self._dead()

    def _dead(self) -> bool:
        if not self._unbroken:
            return self._zeros >= NEVER_HEARD_SECONDS and self._host >= HOST_SECONDS
        hissed = self._unbroken >= (HISS_SECONDS if self._gated else FIRST_HISS_SECONDS)
        return hissed and self._zeros >= DEAD_SECONDS
