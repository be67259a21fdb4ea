"""Brings live audio to 16 kHz.

It is kept in place of soxr because it delays sound by 2 ms, where soxr's stream holds back up to 40 ms.
"""

import math

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

REACH_SECONDS = 0.002
"""How far the filter looks each way."""
BANDWIDTH = 0.94


def step_frames(rate: int) -> int:
    """The frames in one step: 8 ms if that is a whole number at this rate and at 16 kHz, else 10 or more."""
    return rate // max(math.gcd(rate, 125), math.gcd(rate, 100))


class Resampler:
    """A windowed sinc, laid out as one matrix that turns a step of input into a step of output."""

    def __init__(self, rate: int, channels: int) -> None:
        self._step = step = step_frames(rate)
        reach = math.ceil(REACH_SECONDS * rate)
        centres = reach + np.arange(step * SAMPLE_RATE // rate) * rate / SAMPLE_RATE
        distances = np.arange(step + 2 * reach) - centres[:, None]
        window = np.cos(np.pi / 2 * np.clip(distances / reach, -1, 1)) ** 3
        weights = np.sinc(distances * BANDWIDTH * min(SAMPLE_RATE / rate, 1)) * window
        self._weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
        self._tail = np.zeros((2 * reach, channels), np.float32)

    def convert(self, samples: Samples) -> Samples:
        """Takes a whole number of steps, as [frames, channels]."""
        span = np.concatenate([self._tail, samples])
        self._tail = span[len(samples) :]
        width = self._weights.shape[1]
        return np.concatenate(
            [self._weights @ span[at : at + width] for at in range(0, len(samples), self._step)]
        )
