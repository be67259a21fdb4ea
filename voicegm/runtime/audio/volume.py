"""Makes a sound louder or quieter. Where it would clip, the gain dips smoothly instead."""

import numpy as np

from voicegm.voice.sound import FRAME, Sound


def amplify(sound: Sound, gain: float, ceiling: float) -> Sound:
    """No sample is raised above the ceiling, and none that was above it already is lowered for that."""
    if gain <= 1 or not len(sound):
        return sound * np.float32(gain)
    peaks = np.abs(np.pad(sound, (FRAME, FRAME + -len(sound) % FRAME))).reshape(-1, FRAME).max(axis=1)
    allowed = np.clip(ceiling / np.maximum(peaks, 1e-9), 1, gain)
    at_edges = np.minimum(allowed[:-1], allowed[1:])
    gains = np.interp(np.arange(len(sound)), np.arange(len(at_edges)) * FRAME, at_edges)
    return np.asarray(sound * gains, np.float32)
