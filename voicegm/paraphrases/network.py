"""A classifier with one hidden layer, over a sentence's encoding and its own words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from voicegm.paraphrases.encoder import Matrix

HIDDEN, EPOCHS, BATCH, RATE, DECAY = 192, 16, 96, 0.005, 0.3
WORD_DROPOUT, ENCODING_DROPOUT, ENCODING_GAIN = 0.4, 0.2, 4.0
_STEM = 4
"""Letters."""
_RARE = 2
"""A feature that no more examples have teaches nothing."""


def features(said: str) -> list[str]:
    """The words, their beginnings and their pairs."""
    spoken = said.split()
    stems = [f"{word[:_STEM]}-" for word in spoken if len(word) >= _STEM]
    return list(dict.fromkeys([*spoken, *stems, *map(" ".join, pairwise(["^", *spoken, "$"]))]))


@dataclass(frozen=True)
class Network:
    labels: Sequence[str]
    rows: Mapping[str, int]
    """Of each feature, in the weights named `words`."""
    weights: Mapping[str, Matrix]

    def chances(self, said: str, encoded: Matrix) -> dict[str, float]:
        found, weights = features(said), self.weights
        # Words that no example has still count in the divisor, and so weaken the rest.
        hidden = weights["words"][[self.rows[each] for each in found if each in self.rows]].sum(axis=0)
        hidden = (
            hidden / np.sqrt(len(found)) + ENCODING_GAIN * encoded @ weights["encoding"] + weights["bias"]
        )
        logits = np.maximum(hidden, 0) @ weights["out"] + weights["out_bias"]
        return dict(zip(self.labels, np.exp(logits - np.logaddexp.reduce(logits)).tolist(), strict=True))

    def save(self, file: BinaryIO) -> None:
        names = {"labels": np.array(self.labels), "features": np.array(list(self.rows))}
        np.savez_compressed(file, allow_pickle=False, **names, **self.weights)

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            arrays = dict(stored)
        labels, known = arrays.pop("labels").tolist(), arrays.pop("features").tolist()
        return cls(labels, {feature: row for row, feature in enumerate(known)}, arrays)


def fit(examples: Mapping[str, str], encoded: Matrix) -> Network:
    """To plain texts and their labels, by Adam with weight decay. Dropout stops it leaning on one word."""
    chance, labels = np.random.default_rng(0), sorted(set(examples.values()))
    targets = np.array([labels.index(label) for label in examples.values()])
    found = [features(said) for said in examples]
    uses = Counter(feature for some in found for feature in some)
    known = {feature: row for row, feature in enumerate(each for each in uses if uses[each] > _RARE)}
    rows = [np.array([known[each] for each in some if each in known], int) for some in found]
    scales = np.array([len(some) ** -0.5 for some in found])
    shapes = {
        "words": (len(known), HIDDEN),
        "encoding": (encoded.shape[1], HIDDEN),
        "bias": (HIDDEN,),
        "out": (HIDDEN, len(labels)),
        "out_bias": (len(labels),),
    }
    weights = {name: chance.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()}
    moments = {name: np.zeros((2, *shape), np.float32) for name, shape in shapes.items()}
    count = len(found) // BATCH
    batches = [each for _ in range(EPOCHS) for each in np.array_split(chance.permutation(len(found)), count)]
    for step, batch in enumerate(batches):
        used, places = np.unique(np.concatenate([rows[at] for at in batch]), return_inverse=True)
        owners = np.repeat(np.arange(len(batch)), [len(rows[at]) for at in batch])
        words = np.zeros((len(batch), len(used)), np.float32)
        words[owners, places] = _dropped(scales[batch][owners], WORD_DROPOUT, chance)
        encodings = _dropped(ENCODING_GAIN * encoded[batch], ENCODING_DROPOUT, chance)
        slopes = _slopes({**weights, "words": weights["words"][used]}, words, encodings, targets[batch])
        rate = RATE * (1 - step / len(batches))
        for name, slope in slopes.items():
            part = used if name == "words" else slice(None)
            mean = moments[name][0, part] = 0.9 * moments[name][0, part] + 0.1 * slope
            square = moments[name][1, part] = 0.99 * moments[name][1, part] + 0.01 * slope**2
            weights[name][part] -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * weights[name][part])
    return Network(labels, known, weights)


def _slopes(
    weights: Mapping[str, Matrix], words: Matrix, encodings: Matrix, targets: NDArray[np.int64]
) -> dict[str, Matrix]:
    """Of the cross-entropy."""
    active = np.maximum(words @ weights["words"] + encodings @ weights["encoding"] + weights["bias"], 0)
    logits = active @ weights["out"] + weights["out_bias"]
    errors = np.exp(logits - logits.max(axis=1, keepdims=True))
    errors /= errors.sum(axis=1, keepdims=True)
    errors[np.arange(len(targets)), targets] -= 1
    back = (errors @ weights["out"].T) * (active > 0)
    return {
        "words": words.T @ back,
        "encoding": encodings.T @ back,
        "bias": back.sum(axis=0),
        "out": active.T @ errors,
        "out_bias": errors.sum(axis=0),
    }


def _dropped(values: Matrix, share: float, chance: np.random.Generator) -> Matrix:
    return values * (chance.random(values.shape, np.float32) >= share) / np.float32(1 - share)
