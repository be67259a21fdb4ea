"""Mends two faults of cheap microphones that would hide speech altogether."""

import numpy as np

from voicegm.hearing.samples import Samples

_DRIFT = 0.02
"""How much of the way the offset moves towards each frame's mean."""
_JUMP = 2.0
"""A mean this many standard deviations from the offset is a new offset, and no sound."""
_MEMORY = 0.99
_OPPOSITE = 0.5
"""The correlation at which two channels are one sound. Capsules on one device never reach it by spacing."""


class Offset:
    """Takes out a steady voltage."""

    def __init__(self, channels: int) -> None:
        self._offset = np.zeros(channels, np.float32)

    def removed(self, frame: Samples) -> Samples:
        gap = frame.mean(axis=0) - self._offset
        self._offset += np.where(np.abs(gap) > _JUMP * frame.std(axis=0), gap, _DRIFT * gap)
        return frame - self._offset


class Polarity:
    """Turns over any channel that is wired against the first, or their mean would be silence."""

    def __init__(self, channels: int) -> None:
        self._products = np.zeros((channels, channels))

    def aligned(self, frame: Samples) -> Samples:
        if frame.shape[1] == 1:
            return frame
        self._products = _MEMORY * self._products + np.einsum("ta,tb->ab", frame, frame)
        powers = np.diag(self._products)
        return np.where(self._products[0] < -_OPPOSITE * np.sqrt(powers[0] * powers), -frame, frame)
