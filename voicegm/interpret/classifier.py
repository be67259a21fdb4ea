"""Runs a small network that scripts/fit_meaning has fitted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

FOLDER = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class Classifier:
    """Its inputs are named features, followed by any embedding. With one layer it is a linear model."""

    labels: Sequence[str]
    rows: Mapping[str, int]
    """The row of the first layer that belongs to each feature."""
    layers: Sequence[Matrix]
    """The weights of each layer, with its bias as the last row."""

    def chances(self, features: Iterable[str], embedding: Sequence[float] = ()) -> dict[str, float]:
        first, *later = self.layers
        known = sorted({self.rows[each] for each in features if each in self.rows})
        scores = first[known].sum(axis=0) + np.append(embedding, 1) @ first[len(self.rows) :]
        for layer in later:
            scores = np.append(np.maximum(scores, 0), 1) @ layer
        return dict(zip(self.labels, np.exp(scores - np.logaddexp.reduce(scores)).tolist(), strict=True))

    def save(self, name: str) -> None:
        layers = (layer.astype(np.float16) for layer in self.layers)
        np.savez_compressed(FOLDER / f"{name}.npz", _packed(self.labels), _packed(self.rows), *layers)

    @classmethod
    def load(cls, name: str) -> "Classifier":
        with np.load(FOLDER / f"{name}.npz") as stored:
            labels, features, *layers = stored.values()
        rows = {feature: row for row, feature in enumerate(_unpacked(features))}
        return cls(_unpacked(labels), rows, [layer.astype(np.float32) for layer in layers])


def _unpacked(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def _packed(names: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)
