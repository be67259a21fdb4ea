"""Tells a dead or muted microphone from a quiet room."""

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

DEAD_SECONDS = 4.0
"""Of exact zeros, from a microphone known to hiss."""
HISS_SECONDS = 15.0
FIRST_HISS_SECONDS = 3.0
"""Sound unbroken for this long is hiss, not speech. Less will do if it has never dropped out before."""
NEVER_HEARD_SECONDS = 30.0
HOST_SECONDS = 3.0
"""One that has never made a sound is dead after this long, if the host has spoken for that much of it."""


class SilenceWatch:
    """Exact zeros alone prove nothing: noise gates and virtual devices give them whenever nobody speaks."""

    def __init__(self) -> None:
        self._zeros = 0.0
        self._host = 0.0
        self._last_sound = 0.0
        self._sounds = 0

    def observe(self, samples: Samples, played: Samples) -> bool:
        """Whether the microphone now counts as dead."""
        seconds = len(samples) / SAMPLE_RATE
        if samples.any():
            if self._zeros or not self._sounds:
                self._sounds += 1
                self._last_sound = self._zeros = 0.0
            self._last_sound += seconds
            return False
        self._zeros += seconds
        if not self._sounds:
            self._host += seconds * bool(played.any())
            return self._zeros >= NEVER_HEARD_SECONDS and self._host >= HOST_SECONDS
        hissed = self._last_sound >= (FIRST_HISS_SECONDS if self._sounds == 1 else HISS_SECONDS)
        return hissed and self._zeros >= DEAD_SECONDS
