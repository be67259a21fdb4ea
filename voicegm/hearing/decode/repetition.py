"""Measures whether a stretch of sound holds the same syllable twice, as "What? What!" does.

Both engines often drop a repeated word, or find one in somebody else's talk. Whisper's encoder shows it.
"""

from collections.abc import Sequence

import numpy as np

from voicegm.hearing.samples import Samples
from voicegm.hearing.speaker.starts import row_levels

_LAYER = 4
_SYLLABLE, _LEAST_LAG = 6, 10
"""Rows that have to match, and the fewest between the starts of the two."""


def repetition(layers: Sequence[Samples], samples: Samples) -> float:
    """The best mean cosine of two loud runs of rows: about 0.1, or 0.45 where a person repeats a word."""
    count = len(layers[_LAYER]) - _SYLLABLE + 1
    if count <= _LEAST_LAG:
        return 0.0
    rows = layers[_LAYER] - layers[_LAYER].mean(axis=0)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6
    loud = np.clip(1 + row_levels(samples)[: len(rows)] / 2, 0, 1)
    alike = rows @ rows.T * np.minimum.outer(loud, loud)
    runs = np.mean([alike[at : at + count, at : at + count] for at in range(_SYLLABLE)], axis=0)
    return float(np.triu(runs, _LEAST_LAG).max())
