"""Finds where each further voice starts in one stretch of sound.

Whisper's encoder has learnt to follow a voice, and some of its numbers show when a second one joins. Two
weighted sums of them say, for each row, that a voice starts here and that a second has begun. A second step
looks at both over time. `scripts/fit_hearing` picks the numbers and fits the weights.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.samples import Samples

WEIGHTS = Path(__file__).with_name("starts.toml")
FIRST_LAYER = 3
SIGNS = ("start", "second")
LAGS = (-6, -3, 0, 3, 6)
"""Rows."""
MOST_VOICES = 4
LEAST_GAP = 0.1
"""Seconds between two starts that can be told apart."""
_STEADY_ROWS = 10
_STEP_WEIGHT = 0.3
_FURTHER_START = 0.2
"""The chance at which a row is the start of a third or fourth voice."""

Weights = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Starts:
    crowded: float
    """The chance that there is more than one voice."""
    times: tuple[float, ...]
    """If there is, the seconds into the sound at which each begins, after the first."""


@cache
def _fitted() -> Weights:
    return tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))


def find_starts(layers: Sequence[Samples], first: float, weights: Weights | None = None) -> Starts:
    """`first` is when the first voice starts."""
    weights = weights or _fitted()
    times = (np.arange(len(layers[0])) - 0.5) * ROW_SECONDS
    if len(times) < _STEADY_ROWS or times[-1] < first + LEAST_GAP:
        return Starts(0.0, ())
    measures = over_time(signs(numbers(layers), weights))
    start, second = (
        sum(weight * measures[name] for name, weight in weights[f"{sign}_over_time"].items()) + 0 * times
        for sign in SIGNS
    )
    fit = np.where(times < first + LEAST_GAP, -np.inf, start - _STEP_WEIGHT * np.cumsum(second))
    found = [float(times[np.argmax(fit)])]
    chances = _chance(start)
    for row in np.argsort(-chances)[: np.sum(chances > _FURTHER_START)]:
        if times[row] > found[0] and all(abs(times[row] - each) > LEAST_GAP for each in found):
            found.append(float(times[row]))
    return Starts(_steady(_chance(second)), tuple(sorted(found))[: MOST_VOICES - 1])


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


def over_time(odds: Sequence[Samples]) -> dict[str, Samples]:
    start, second = map(_chance, odds)
    always, margin = np.ones_like(start), max(LAGS)
    measures = {
        f"{sign}_{'before' if lag < 0 else 'after'}_{abs(lag)}": np.pad(np.clip(row, -6, 6), margin)[
            margin + lag :
        ][: len(row)]
        for sign, row in zip(SIGNS, odds, strict=True)
        for lag in LAGS
    }
    return measures | {
        "start_so_far": np.maximum.accumulate(start),
        "second_so_far": np.maximum.accumulate(np.convolve(second, np.ones(7, np.float32) / 7, "same")),
        "start_anywhere": always * start.max(),
        "second_anywhere": always * _steady(second),
        "always": always,
    }


def _steady(chances: Samples) -> float:
    return float(np.sort(chances)[-_STEADY_ROWS:].mean())


def _chance(odds: Samples) -> Samples:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))
