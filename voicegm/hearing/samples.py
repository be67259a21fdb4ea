"""What both recognisers deal in: sound, and scored text."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voicegm.core.speech import SAMPLE_RATE

Samples = NDArray[np.float32]

UNKNOWN = "[unk]"
"""Stands in one of Vosk's texts for speech that is none of the words listened for."""


class Scored(NamedTuple):
    text: str
    score: float
    """A natural logarithm: higher is likelier."""


def frames_in(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def silence(seconds: float) -> Samples:
    return np.zeros(frames_in(seconds), np.float32)
