"""Resemblyzer's voice encoder in plain numpy: a mel spectrogram, three LSTM layers and a projection."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicegm.core.errors import UserError
from voicegm.hearing.engines.spectrogram import mel_power
from voicegm.hearing.samples import Samples

_SHA256 = "39373b86598fa3da9fcddee6142382efe09777e8d37dc9c0561f41f0070f134e"
"""The checkpoint is a pickle, which is never run. This one file's tensors are read from where they lie."""
_MELS, _UNITS, _LAYERS = 40, 256, 3
_LSTM_AT, _LINEAR_WEIGHT_AT, _LINEAR_BIAS_AT = 269_883, 7_731, 6_699
"""Byte offsets. The LSTM's block holds each layer's two matrices, then each layer's two biases."""


@dataclass(frozen=True)
class _Layer:
    from_input: Samples
    from_state: Samples
    bias: Samples

    def run(self, inputs: Samples) -> Samples:
        driven = inputs @ self.from_input.T + self.bias
        outputs = np.empty((len(inputs), _UNITS), np.float32)
        state = cell = np.zeros(_UNITS, np.float32)
        for step, drive in enumerate(driven):
            gates = (drive + self.from_state @ state).reshape(4, _UNITS)
            admit, keep, _, emit = 0.5 + 0.5 * np.tanh(0.5 * gates)
            cell = keep * cell + admit * np.tanh(gates[2])
            outputs[step] = state = emit * np.tanh(cell)
        return outputs


class VoiceEncoder:
    def __init__(self, checkpoint: Path) -> None:
        try:
            data = checkpoint.read_bytes()
        except OSError as error:
            raise UserError(f"Cannot read the speaker model {checkpoint}: {error.strerror}.") from error
        if hashlib.sha256(data).hexdigest() != _SHA256:
            raise UserError(f"The speaker model {checkpoint} is damaged. Delete it to fetch it again.")
        gates = 4 * _UNITS
        matrices = [(gates, _MELS)] + [(gates, _UNITS)] * (2 * _LAYERS - 1)
        lstm = _tensors(data, _LSTM_AT, [*matrices, (_LAYERS, 2, gates)])
        self._layers = [_Layer(lstm[2 * n], lstm[2 * n + 1], lstm[-1][n].sum(axis=0)) for n in range(_LAYERS)]
        (self._weight,) = _tensors(data, _LINEAR_WEIGHT_AT, [(_UNITS, _UNITS)])
        (self._bias,) = _tensors(data, _LINEAR_BIAS_AT, [(_UNITS,)])

    def embed(self, samples: Samples) -> Samples:
        """A vector of length 1, which points much the same way for all clips of one voice."""
        features = mel_power(samples, _MELS).T
        for layer in self._layers:
            features = layer.run(features)
        embedding: Samples = np.maximum(self._weight @ features[-1] + self._bias, 0)
        return embedding / (np.linalg.norm(embedding) or 1)


def _tensors(data: bytes, offset: int, shapes: list[tuple[int, ...]]) -> list[Samples]:
    tensors = []
    for shape in shapes:
        tensors.append(np.frombuffer(data, "<f4", math.prod(shape), offset).reshape(shape).copy())
        offset += tensors[-1].nbytes
    return tensors
