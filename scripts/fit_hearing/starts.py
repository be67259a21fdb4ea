"""Fits the weights that find where a further voice starts."""

import numpy as np

from benchmarks.corpus import resized
from scripts.fit_hearing import scenes
from tests.support.models import both_engines
from voicegm.hearing.decode.race import MAYBE_CROWDED, SURELY_CROWDED
from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.speaker.starts import SIGNS, find_starts, numbers, over_time, signs

SCENES, CHECKED = 3800, 300
NUMBERS = 128
"""Of the encoder's, for each sign."""


def _scene(random):
    pools = scenes.real_words(), scenes.sentences(), scenes.synthetic_words()
    count, usual = (
        random.choice([1, 2, 3, 4], p=[0.5, 0.17, 0.13, 0.2]),
        random.choice(3, p=[0.45, 0.22, 0.33]),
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
    times = scenes.LEAD + random.uniform(-0.02, 0.02) + scenes.offsets(count, random)
    return both_engines().whisper.network.encode(scenes.mix(sounds, times, random)).layers, times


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


def fit():
    random = np.random.default_rng(0)
    made = [(numbers(layers), times) for layers, times in (_scene(random) for _ in range(SCENES))]
    rows = np.concatenate([each for each, _ in made])
    truths = np.concatenate([_truth(len(each), times) for each, times in made], axis=1)
    centred = rows[::2] - rows.mean(axis=0)
    products, weights = (centred.T @ centred).astype(float), {}
    for sign, truth in zip(SIGNS, truths, strict=True):
        columns = {str(at): rows[:, at] for at in _most_telling(centred, products, truth[::2])}
        weights[sign] = _logistic(columns | {"always": np.ones(len(rows))}, truth)
    measures = [over_time(signs(each, weights)) for each, _ in made]
    columns = {name: np.concatenate([each[name] for each in measures]) for name in measures[0]}
    weights |= {
        f"{sign}_over_time": _logistic(columns, truth) for sign, truth in zip(SIGNS, truths, strict=True)
    }
    _check(weights, random)
    return weights


def _check(weights, random):
    made = (_scene(random) for _ in range(CHECKED))
    found = [(find_starts(layers, times[0], weights), times) for layers, times in made]
    for bar in MAYBE_CROWDED, SURELY_CROWDED:
        one, more = (
            np.mean([s.crowded >= bar for s, t in found if (len(t) > 1) == crowd]) for crowd in (0, 1)
        )
        print(f"In fresh scenes, {more:.0%} of crowds reach {bar}, and {one:.0%} of single voices.")
    near = np.mean([abs(starts.times[0] - times[1]) < 0.06 for starts, times in found if len(times) > 1])
    print(f"The second start is found within 60 ms in {near:.0%}.", flush=True)
