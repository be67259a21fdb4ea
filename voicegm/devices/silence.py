"""Tells a muted or dead microphone from one whose noise gate sends zeros whenever nobody speaks."""

from typing import Literal

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

Silence = Literal["fine", "unproven", "dead"]
"""An unproven one has never made a sound. It may be muted, or be a speakerphone at a quiet table."""

DEAD_SECONDS = 4.0
"""Of exact zeros, from a microphone known to hiss."""
HISS_LEVEL = 0.01
"""Root mean square. Louder sound holds a gate open for as long as it lasts, and so proves nothing."""
FIRST_HISS_SECONDS, HISS_SECONDS = 1.5, 15.0
"""Of unbroken faint sound: longer than a gate is held. It takes more once zeros have come and gone."""
GLITCH_SECONDS = 0.2
"""Zeros for less than this are a lost buffer, and break nothing."""
NEVER_HEARD_SECONDS = 30.0
HOST_SECONDS = 3.0
"""One is unproven after this long, if the host has spoken for that much of it."""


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
