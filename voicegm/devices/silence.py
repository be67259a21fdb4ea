"""Tells a muted or dead microphone from one whose noise gate sends zeros whenever nobody speaks."""

from typing import Literal

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

Silence = Literal["fine", "unproven", "dead"]
"""An unproven one has never made a sound. It may be muted, or be a speakerphone at a quiet table."""

DEAD_SECONDS = 4.0
"""A microphone that is known to hiss is dead once it has given exact zeros for this long."""
HISS_LEVEL = 0.01
"""Sound below this root mean square is hiss. Louder sound would open a noise gate, and proves nothing."""
FIRST_HISS_SECONDS, HISS_SECONDS = 1.5, 15.0
"""Hiss must last longer than a gate stays open, and longer still once a gate has been seen at work."""
GLITCH_SECONDS = 0.2
"""Zeros for less than this are a lost buffer, and break nothing."""
NEVER_HEARD_SECONDS = 30.0
HOST_SECONDS = 3.0
"""A microphone is unproven after that long a silence, if the host has spoken for this much of it."""


class SilenceWatch:
    def __init__(self) -> None:
        self._zeros = self._faint = self._host = 0.0
        self._heard = self._gated = self._hisses = False

    def observe(self, samples: Samples, played: Samples) -> Silence:
        seconds = len(samples) / SAMPLE_RATE
        if samples.any():
            self._sound(seconds, faint=bool(samples.std() < HISS_LEVEL))
            return "fine"
        self._zeros += seconds
        self._host += seconds * bool(played.any())
        if not self._heard and self._zeros >= NEVER_HEARD_SECONDS and self._host >= HOST_SECONDS:
            return "unproven"
        return "dead" if self._hisses and self._zeros >= DEAD_SECONDS else "fine"

    def _sound(self, seconds: float, faint: bool) -> None:
        if self._zeros > GLITCH_SECONDS:
            # Many devices start with zeros, which say nothing about a gate.
            self._gated, self._hisses, self._faint = self._heard, False, 0.0
        self._heard, self._zeros = True, 0.0
        self._faint = self._faint + seconds if faint else 0.0
        self._hisses |= self._faint >= (HISS_SECONDS if self._gated else FIRST_HISS_SECONDS)
