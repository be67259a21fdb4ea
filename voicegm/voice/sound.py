"""The form in which all sound leaves this package: mono, trimmed and evenly loud."""

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float32]

RATE = 22_050
SPEECH_LEVEL = 0.12
"""Root mean square of a line's voiced frames."""
CEILING = 0.7
"""Leaves room for a cue on top of speech."""
FRAME = RATE // 100
AUDIBLE = 0.02
VOICED = 0.2
"""A frame is audible, or voiced, above these shares of the loudest frame's level."""


def silence(seconds: float) -> Sound:
    return np.zeros(round(seconds * RATE), np.float32)


def tidy(speech: Sound) -> Sound:
    """Cut the silence from both ends and set the loudness. Pure silence becomes no sound at all."""
    frames = np.pad(np.nan_to_num(speech), (0, -len(speech) % FRAME)).reshape(-1, FRAME)
    levels = np.sqrt(np.mean(frames**2, axis=1))
    if not levels.any():
        return silence(0)
    audible = np.flatnonzero(levels > AUDIBLE * levels.max())
    kept = frames[max(audible[0] - 1, 0) : audible[-1] + 2].ravel()
    level = np.sqrt(np.mean(levels[levels > VOICED * levels.max()] ** 2))
    return faded(kept * min(SPEECH_LEVEL / level, CEILING / np.abs(kept).max()), 0.005, 0.01)


def faded(sound: NDArray[np.floating], attack: float, release: float) -> Sound:
    """Ramp both ends over so many seconds, so that neither clicks."""
    times = np.arange(len(sound)) / RATE
    ramps = np.minimum(np.minimum(times / attack, times[::-1] / release), 1.0)
    return np.asarray(sound * ramps, np.float32)


def amplify(sound: Sound, gain: float, ceiling: float) -> Sound:
    """Makes a sound louder or quieter. Where it would pass the ceiling, the gain dips smoothly instead."""
    if gain <= 1 or not len(sound):
        return sound * np.float32(gain)
    peaks = np.abs(np.pad(sound, (FRAME, FRAME + -len(sound) % FRAME))).reshape(-1, FRAME).max(axis=1)
    allowed = np.clip(ceiling / np.maximum(peaks, 1e-9), 1, gain)
    at_edges = np.minimum(allowed[:-1], allowed[1:])
    gains = np.interp(np.arange(len(sound)), np.arange(len(at_edges)) * FRAME, at_edges)
    return np.asarray(sound * gains, np.float32)
