"""Finds where each further voice starts in one stretch of sound.

Whisper's encoder has learnt to follow a voice, and some of its numbers show when a second one joins. Two
weighted sums of them say, for each row, that a voice starts here and that a second has begun. A second step
looks at both over time, beside the sound's level, and a third at the whole stretch.
`scripts/fit_hearing` picks the numbers and fits the weights.
"""

import math
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.samples import Samples, frames_in

WEIGHTS = Path(__file__).with_name("starts.toml")
FIRST_LAYER = 3
SIGNS = ("start", "second")
LAGS = (-9, -6, -3, 0, 3, 6, 9)
"""Rows."""
MOST_VOICES = 4
LEAST_GAP = 0.1
"""Seconds between two starts that can be told apart."""
_STEADY_ROWS = 10
_STEP_WEIGHT = 0.15
_LOUD, _FAINT = -1.0, -1.3
"""Bels from the loudest row. Every player at the table reaches the first."""
_SHORTEST_VOICE = 0.07
"""Seconds of loud sound that a further voice must have."""
_CONSONANT = 0.16
"""Seconds by which a word may start before it is loud."""
_FURTHER_START = 0.2
"""The chance at which a row is the start of a third or fourth voice."""

Weights = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Starts:
    crowded: float
    """The chance that there is more than one voice."""
    times: tuple[float, ...]
    """The seconds into the sound at which the first begins, and each other if there is."""


@cache
def _fitted() -> Weights:
    return tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))


def find_starts(
    layers: Sequence[Samples], samples: Samples, lead: float, weights: Weights | None = None
) -> Starts:
    """`lead` is the seconds before the sound that opened the stretch."""
    weights = weights or _fitted()
    times = (np.arange(len(layers[0])) - 0.5) * ROW_SECONDS
    if len(times) < _STEADY_ROWS:
        return Starts(0.0, (lead,))
    odds, levels = signs(numbers(layers), weights), row_levels(samples)
    start, second = followed(odds, levels, weights)
    possible = (times >= lead + LEAST_GAP) & (_loud_to_come(levels) >= _SHORTEST_VOICE)
    if not possible.any():
        return Starts(0.0, (lead,))
    fit = np.where(possible, start - _STEP_WEIGHT * np.cumsum(second), -np.inf)
    found = [int(np.argmax(fit))]
    for row in np.argsort(-start)[: np.sum(_chance(start) > _FURTHER_START)]:
        if row > found[0] and all(abs(row - each) * ROW_SECONDS > LEAST_GAP for each in found):
            found.append(int(row))
    rows = [0, *sorted(found)]
    # A breath or chatter, before the word or after it, is no player.
    peaks = np.maximum.reduceat(levels, rows)
    first, *later = (max(float(times[row]), lead) for row in np.array(rows)[peaks > _FAINT])
    first = max(first, float(times[np.argmax(levels > _LOUD)]) - _CONSONANT)
    later = [each for each in later if each > first]
    measures = overall(odds, (start, second), levels)
    crowded = _chance(np.asarray(sum(weight * measures[name] for name, weight in weights["crowded"].items())))
    return Starts(float(crowded) if later else 0.0, (first, *later)[:MOST_VOICES])


def row_levels(samples: Samples) -> Samples:
    """Of each of the encoder's rows, in bels from the loudest."""
    size = frames_in(ROW_SECONDS)
    power = np.square(samples[: len(samples) // size * size]).reshape(-1, size).mean(axis=1)
    power = np.convolve(power, np.ones(3, np.float32), "same") + 1e-12
    return np.asarray(np.maximum(np.log10(power / power.max()), -3))


def numbers(layers: Sequence[Samples]) -> Samples:
    """Rows by the upper layers' numbers, side by side and a little smoothed."""
    rows = np.pad(np.concatenate(layers[FIRST_LAYER:], axis=1), ((1, 1), (0, 0)), mode="edge")
    return np.asarray((rows[:-2] + rows[1:-1] + rows[2:]) / 3)


def signs(rows: Samples, weights: Weights) -> list[Samples]:
    """The log odds of each of `SIGNS`, going by one row alone."""
    found = []
    for sign in SIGNS:
        chosen = {int(column): weight for column, weight in weights[sign].items() if column.isdigit()}
        found.append((rows[:, list(chosen)] * list(chosen.values())).sum(axis=1) + weights[sign]["always"])
    return found


def over_time(odds: Sequence[Samples], levels: Samples) -> dict[str, Samples]:
    start, second = map(_chance, odds)
    always, loud, margin = np.ones_like(start), levels > _LOUD, max(LAGS)
    rows = {**{sign: np.clip(row, -6, 6) for sign, row in zip(SIGNS, odds, strict=True)}, "level": levels}
    measures = {
        f"{name}_{'before' if lag < 0 else 'after'}_{abs(lag)}": np.pad(row, margin, mode="edge")[
            margin + lag :
        ][: len(row)]
        for name, row in rows.items()
        for lag in LAGS
    }
    return measures | {
        "start_so_far": np.maximum.accumulate(start),
        "second_so_far": np.maximum.accumulate(np.convolve(second, np.ones(7, np.float32) / 7, "same")),
        "level_so_far": np.maximum.accumulate(levels),
        "level_to_come": np.maximum.accumulate(levels[::-1])[::-1],
        "loud_so_far": np.cumsum(loud) * ROW_SECONDS,
        "loud_to_come": _loud_to_come(levels),
        "start_anywhere": always * start.max(),
        "second_anywhere": always * _steady(second),
        "always": always,
    }


def followed(odds: Sequence[Samples], levels: Samples, weights: Weights) -> list[Samples]:
    """The log odds of each of `SIGNS`, going by the rows round about too."""
    measures = over_time(odds, levels)
    return [
        np.sum([weight * measures[name] for name, weight in weights[f"{sign}_over_time"].items()], axis=0)
        for sign in SIGNS
    ]


def overall(odds: Sequence[Samples], in_context: Sequence[Samples], levels: Samples) -> dict[str, float]:
    """Chatter and echo show as other voices too, but only where the sound is faint."""
    (start, second), loud = odds, levels > _LOUD
    return {
        "start": float(in_context[0].max()),
        "second": _steady(in_context[1]),
        "loud_start": float(start[loud].max()),
        "loud_second": float(np.sort(np.where(loud, second, -6))[-_STEADY_ROWS // 2 :].mean()),
        "usual_second": float(np.clip(second[loud], -6, 6).mean()),
        "loud_length": math.log(loud.sum()),
        "audible_length": math.log(np.sum(levels > 2 * _LOUD)),
        "length": math.log(len(levels)),
        "always": 1.0,
    }


def _loud_to_come(levels: Samples) -> Samples:
    """In seconds, from each row."""
    return np.asarray(np.cumsum(levels[::-1] > _LOUD)[::-1] * ROW_SECONDS, np.float32)


def _steady(values: Samples) -> float:
    return float(np.sort(values)[-_STEADY_ROWS:].mean())


def _chance(odds: Samples) -> Samples:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))
