"""Finds where each further voice starts in one stretch of sound.

Whisper's encoder has learnt to follow a voice, and its rows show when a second one joins. A small network
compares each row with those before it and round about. `scripts/fit_hearing` trains it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.samples import Samples, frames_in

WEIGHTS = Path(__file__).with_name("starts.safetensors")
FIRST_LAYER = 1
GAPS = (1, 2, 4, 8)
"""Rows. Each layer of the network looks this far back and ahead."""
MOST_VOICES = 4
LEAST_GAP = 0.1
"""Seconds between two starts that can be told apart."""
_FEWEST_ROWS, _RECENT_ROWS = 10, 3
_STEP_WEIGHT = 0.1
_LOUD, _FAINT = -1.0, -1.3
"""Bels from the loudest row. Every player at the table reaches the first."""
_SHORTEST_VOICE = 0.07
"""Seconds of loud sound that a further voice must have."""
_CONSONANT = 0.16
"""Seconds by which a word may start before it is loud."""
_FURTHER_START, _FURTHER_GAP = 0.2, 0.15
"""The chance at which a row is the start of a third or fourth voice, and its seconds from any other start.
A nearer one is more often the vowel of the same word."""


@dataclass(frozen=True)
class Starts:
    crowded: float
    """The chance that there is more than one voice."""
    times: tuple[float, ...]
    """The seconds into the sound at which the first begins, and each other if there is."""


class Inputs(NamedTuple):
    rows: Samples
    """The encoder's layers from `FIRST_LAYER` on, side by side."""
    loudness: Samples
    """A few measures for each row, the last of which is always 1."""
    earlier: Samples
    """Multiplying by this gives each row the mean of the loud ones well before it."""


@cache
def _fitted() -> dict[str, Samples]:
    return {name: each.astype(np.float32) for name, each in load_file(WEIGHTS).items()}


def find_starts(layers: Sequence[Samples], samples: Samples, lead: float) -> Starts:
    """`lead` is the seconds before the sound that opened the stretch."""
    times = (np.arange(len(layers[0])) - 0.5) * ROW_SECONDS
    if len(times) < _FEWEST_ROWS:
        return Starts(0.0, (lead,))
    levels = row_levels(samples)
    loud_to_come = np.cumsum(levels[::-1] > _LOUD)[::-1] * ROW_SECONDS
    possible = (times >= lead + LEAST_GAP) & (loud_to_come >= _SHORTEST_VOICE)
    if not possible.any():
        return Starts(0.0, (lead,))
    start, second, crowded = log_odds(_fitted(), inputs(layers, levels))
    # The second start is one before which there is least sign of a second voice. Its peak comes two rows in.
    before = np.pad(np.cumsum(second), (2, 0))[:-2]
    found = [int(np.argmax(np.where(possible, start - _STEP_WEIGHT * before, -np.inf)))]
    for row in np.argsort(-start)[: np.sum(_chance(start) > _FURTHER_START)]:
        if row > found[0] and all(abs(row - each) * ROW_SECONDS > _FURTHER_GAP for each in found):
            found.append(int(row))
    rows = [0, *sorted(found)]
    # A breath or chatter, before the word or after it, is no player.
    peaks = np.maximum.reduceat(levels, rows)
    first, *later = (max(float(times[row]), lead) for row in np.array(rows)[peaks > _FAINT])
    first = max(first, float(times[np.argmax(levels > _LOUD)]) - _CONSONANT)
    later = [each for each in later if each > first]
    return Starts(float(_chance(crowded)) if later else 0.0, (first, *later)[:MOST_VOICES])


def row_levels(samples: Samples) -> Samples:
    """Of each of the encoder's rows, in bels from the loudest."""
    size = frames_in(ROW_SECONDS)
    power = np.square(samples[: len(samples) // size * size]).reshape(-1, size).mean(axis=1)
    power = np.convolve(power, np.ones(3, np.float32), "same") + 1e-12
    return np.asarray(np.maximum(np.log10(power / power.max()), -3))


def inputs(layers: Sequence[Samples], levels: Samples) -> Inputs:
    at, loud = np.arange(len(levels)), levels > _LOUD
    measures = levels, loud, np.maximum.accumulate(levels), np.minimum(np.cumsum(loud) / 15, 2), at >= 0
    earlier = ((at[:, np.newaxis] - _RECENT_ROWS > at) * 10 ** (levels / 2)).astype(np.float32)
    return Inputs(
        np.hstack(layers[FIRST_LAYER:]),
        np.column_stack(measures).astype(np.float32),
        earlier / (earlier.sum(axis=1, keepdims=True) + 0.3),
    )


def log_odds(
    weights: Mapping[str, Samples], seen: Inputs, thinned: Callable[[Samples], Samples] = lambda each: each
) -> tuple[Samples, Samples, Samples]:
    """That a voice starts at each row, that a second has begun by it, and that there are several at all.

    Training runs this too, on batches of PyTorch's tensors, and has units `thinned` by dropout.
    """
    units = thinned((seen.rows @ weights["rows"] + seen.loudness @ weights["loudness"][0]).clip(min=0))
    earlier, at = seen.earlier @ units, np.arange(units.shape[-2])
    now, before, change = weights["contrast"]
    contrast = units @ now + earlier @ before + abs(units - earlier) @ change
    units = units + (contrast + seen.loudness @ weights["loudness"][1]).clip(min=0)
    for gap, (back, here, ahead) in zip(GAPS, weights["time"], strict=True):
        behind, beyond = (units[..., (at + step).clip(0, at[-1]), :] for step in (-gap, gap))
        units = units + thinned((behind @ back + units @ here + beyond @ ahead).clip(min=0))
    signs, totals = units @ weights["signs"], (units @ weights["totals"]).clip(min=0).sum(-2)
    return signs[..., 0] - 4, signs[..., 1], (((1 + totals / 4) ** 0.5 - 2) @ weights["crowded"])[..., 0]


def _chance(odds: Samples) -> Samples:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))
