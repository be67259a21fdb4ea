"""Runs Whisper's two graphs.

Whisper expects 30 seconds of sound, and stutters when given less. The silence that would fill the window is
much the same every time, so it is encoded once, thinned out, and attended to beside each clip. A word then
costs a thirtieth as much, and the decoder still knows where to stop.
"""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from voicegm.hearing.engines.spectrogram import HOP, spectrogram
from voicegm.hearing.samples import Samples, silence

ROW_SECONDS = 0.02
FULL_WINDOW = 1500
"""Rows."""
SHORTEST_WINDOW = 50
MARGIN = 10
"""Rows of silence after the clip that are really encoded."""
THINNING = 8
"""Each row of stored silence stands for this many."""
SILENT_ROWS = np.arange(THINNING // 2, FULL_WINDOW, THINNING)

Tensors = dict[str, NDArray[Any]]


class Encoded(NamedTuple):
    inputs: Tensors
    """For the decoder. Its `sound_bias` ends with an entry for each row that was really encoded."""
    layers: list[Samples]
    """What each layer of the encoder made of each row of the clip."""


class _Session:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # One thread: the work is small, and the other cores belong to the sound card and the host's voice.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # Every clip has its own length, and an arena would keep the memory of the longest.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        self._outputs = [output.name for output in self._session.get_outputs()]
        self.parts = [name.removeprefix("fresh_") for name in self._outputs if name.startswith("fresh_")]
        """The keys and values of each layer: k0, v0, k1 and so on."""
        self.width: int = self._session.get_outputs()[0].shape[1]

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> Tensors:
        return dict(zip(self._outputs, self._session.run(None, dict(inputs)), strict=True))


def _encode(encoder: _Session, samples: Samples, rows: int, past: Tensors, bias: Samples) -> Tensors:
    sound = spectrogram(samples, 2 * rows)[np.newaxis]
    return encoder.run(
        {"spectrogram": sound, "positions": np.arange(rows, dtype=np.int64), "bias": bias, **past}
    )


def window(rows: int) -> int:
    """How many rows are encoded for a clip of this many."""
    return min(max(rows + MARGIN, SHORTEST_WINDOW), FULL_WINDOW)


def _time_axis(name: str) -> int:
    return 2 if name.startswith("sound_k") else 1 if name.startswith("sound_v") else 0


def store_silence(folder: Path) -> None:
    """Writes silence.npz beside the graphs."""
    encoder = _Session(folder / "encoder.onnx")
    nothing = {f"past_{part}": np.zeros((0, encoder.width), np.float32) for part in encoder.parts}
    encoded = _encode(encoder, silence(1), FULL_WINDOW, nothing, np.zeros(FULL_WINDOW, np.float32))
    thinned: dict[str, Any] = {
        name: rows.take(SILENT_ROWS, _time_axis(name)) for name, rows in encoded.items()
    }
    np.savez(folder / "silence.npz", **thinned)


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = _Session(folder / "encoder.onnx")
        self.decoder = _Session(folder / "decoder.onnx")
        with np.load(folder / "silence.npz") as stored:
            self._silence: Tensors = dict(stored)
        # Mapped, so that only the tokens in use take memory.
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._scales = np.load(folder / "embedding_scales.npy")

    def embed(self, tokens: Sequence[int]) -> Samples:
        return np.asarray(self._embeddings[list(tokens)] * self._scales[list(tokens)], np.float32)

    def encode(self, samples: Samples) -> Encoded:
        """Only the first 30 seconds count."""
        rows = window(len(samples) // (2 * HOP))
        after = np.flatnonzero(rows <= SILENT_ROWS)
        quiet = {name: stored.take(after, _time_axis(name)) for name, stored in self._silence.items()}
        bias = np.concatenate([np.full(len(after), math.log(THINNING)), np.zeros(rows)], dtype=np.float32)
        past = {f"past_{part}": quiet[f"fresh_{part}"] for part in self._encoder.parts}
        encoded = _encode(self._encoder, samples, rows, past, bias)
        names = [f"sound_{part}" for part in self._encoder.parts]
        sound = {name: np.concatenate([quiet[name], encoded[name]], _time_axis(name)) for name in names}
        values = [encoded[f"fresh_{part}"] for part in self._encoder.parts if part.startswith("v")]
        return Encoded({**sound, "sound_bias": bias}, [each[: len(samples) // (2 * HOP)] for each in values])
