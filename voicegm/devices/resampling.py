"""Brings live audio to 16 kHz with 2 ms of delay, where soxr's stream holds back up to 40."""

import math

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

REACH_SECONDS = 0.002
"""How far the filter looks each way."""
BANDWIDTH = 0.94
STEPS_A_SECOND = 100


def step_frames(rate: int) -> int:
    """The frames in 10 ms, or in the next longer time that is whole at both this rate and 16 kHz."""
    return rate // math.gcd(rate, STEPS_A_SECOND)


class Resampler:
    """A windowed sinc, laid out as one matrix that turns a step of input into a step of output."""

    def __init__(self, rate: int, channels: int) -> None:
        step = step_frames(rate)
        reach = math.ceil(REACH_SECONDS * rate)
        centres = reach + np.arange(step * SAMPLE_RATE // rate) * rate / SAMPLE_RATE
        distances = np.arange(step + 2 * reach) - centres[:, None]
        window = np.cos(np.pi / 2 * np.clip(distances / reach, -1, 1)) ** 3
        weights = np.sinc(distances * BANDWIDTH * min(SAMPLE_RATE / rate, 1)) * window
        self._weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
        self._tail = np.zeros((2 * reach, channels), np.float32)

    def convert(self, step: Samples) -> Samples:
        """Takes exactly `step_frames` of [frames, channels]."""
        span = np.concatenate([self._tail, step])
        self._tail = span[len(step) :]
        return self._weights @ span
