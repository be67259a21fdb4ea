"""Fits the weights that find where a further voice starts."""

from itertools import islice, repeat

import numpy as np

from scripts.fit_hearing import scenes
from scripts.fit_hearing.cuts import first_stretch
from tests.support.models import both_engines
from tests.support.recordings import resized
from voicegm.hearing.decode.dispatch import CROWDED, SURELY_CROWDED
from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.speaker.starts import (
    SIGNS,
    find_starts,
    followed,
    numbers,
    over_time,
    overall,
    row_levels,
    signs,
)

SCENES, CHECKED = 4500, 200
NUMBERS = 128
"""Of the encoder's, for each sign."""


def _scene(random):
    pools = scenes.real_words(scenes.recorded), scenes.sentences(), scenes.synthetic_words()
    count, usual = (
        random.choice([1, 2, 3, 4], p=[0.5, 0.17, 0.13, 0.2]),
        random.choice(3, p=[0.5, 0.17, 0.33]),
    )

    def draw():
        if count == 1 and random.random() < 0.17:
            return scenes.synthetic_sentences()[random.integers(len(scenes.synthetic_sentences()))]
        pool = pools[usual if random.random() < 0.8 else random.integers(3)]
        word = pool[random.integers(len(pool))]
        return (
            word if word.text else scenes.piece(word, random.uniform(0.4, 0.8 if count > 1 else 2.5), random)
        )

    sounds = [
        resized(word.samples, random.choice([1, 1, 0.9, 1.1, 1.2])) for word in scenes.speakers(count, draw)
    ]
    times = scenes.LEAD + scenes.offsets(count, random)
    cut, times = first_stretch(scenes.mix(sounds, times, random), times)
    return cut and (both_engines().whisper.network.encode(cut.samples[:, 0]).layers, cut, times)


def _truth(rows, times):
    at = (np.arange(rows) + 0.5) * ROW_SECONDS
    start = np.max([0 * at, *(np.exp(-0.5 * ((at - time - 0.02) / 0.03) ** 2) for time in times[1:])], axis=0)
    return np.array([start, at > (times[1] if len(times) > 1 else np.inf)], np.float32)


def _most_telling(centred, products, truth):
    """Each column chosen is the one that explains most of what the others have left."""
    covariance, left = (centred.T @ (truth - truth.mean())).astype(float), np.diag(products).copy()
    chosen, taken = [], []
    for _ in range(NUMBERS):
        best = int(np.argmax(covariance**2 / np.maximum(left, 0.01 * np.diag(products))))
        fresh = products[best] - sum(each * each[best] for each in taken)
        fresh /= np.sqrt(fresh[best])
        covariance, left = covariance - fresh * covariance[best] / fresh[best], left - fresh**2
        chosen.append(best)
        taken.append(fresh)
    return sorted(chosen)


def _logistic(columns, truth):
    values, weights = np.column_stack(list(columns.values())).astype(float), np.zeros(len(columns))
    for _ in range(9):
        chance = 1 / (1 + np.exp(-values @ weights))
        curvature = (values.T * (chance * (1 - chance))) @ values + np.eye(len(weights))
        weights += np.linalg.solve(curvature, values.T @ (truth - chance) - weights)
    return dict(zip(columns, weights, strict=True))


def _scenes(count, random):
    return islice(filter(None, (_scene(random) for _ in repeat(None))), count)


def _columns(rows):
    return {name: np.hstack([each[name] for each in rows]) for name in rows[0]}


def fit():
    random = np.random.default_rng(0)
    made = [
        (numbers(layers), row_levels(cut.samples[:, 0]), times)
        for layers, cut, times in _scenes(SCENES, random)
    ]
    each_numbers, each_levels, each_times = zip(*made, strict=True)
    rows = np.concatenate(each_numbers)
    truths = np.concatenate([_truth(len(levels), times) for _, levels, times in made], axis=1)
    centred = rows[::2] - rows.mean(axis=0)
    products, weights = (centred.T @ centred).astype(float), {}
    for sign, truth in zip(SIGNS, truths, strict=True):
        columns = {str(at): rows[:, at] for at in _most_telling(centred, products, truth[::2])}
        weights[sign] = _logistic(columns | {"always": np.ones(len(rows))}, truth)
    seen = [(signs(each, weights), levels) for each, levels in zip(each_numbers, each_levels, strict=True)]
    columns = _columns([over_time(odds, levels) for odds, levels in seen])
    for sign, truth in zip(SIGNS, truths, strict=True):
        weights[f"{sign}_over_time"] = _logistic(columns, truth)
    columns = _columns([overall(odds, followed(odds, levels, weights), levels) for odds, levels in seen])
    weights["crowded"] = _logistic(columns, np.array([len(times) > 1 for times in each_times]))
    _check(weights, random)
    return weights


def _check(weights, random):
    found = [
        (find_starts(layers, cut.samples[:, 0], cut.lead, weights), times)
        for layers, cut, times in _scenes(CHECKED, random)
    ]
    for bar in CROWDED, SURELY_CROWDED:
        one, more = (
            np.mean([s.crowded >= bar for s, t in found if (len(t) > 1) == crowd]) for crowd in (0, 1)
        )
        print(f"In fresh scenes, {more:.0%} of crowds reach {bar}, and {one:.0%} of single voices.")
    near = np.mean([any(abs(each - t[1]) < 0.06 for each in s.times[1:2]) for s, t in found if len(t) > 1])
    print(f"The second start is found within 60 ms in {near:.0%}.", flush=True)
