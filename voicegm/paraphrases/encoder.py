"""Sentences in, unit vectors out, by all-MiniLM-L6-v2."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Matrix = NDArray[np.float32]

_WIDTH = 384
_MOST_TOKENS = 48
_PADDING = 0
_BATCH = 32


class Encoder:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            str(folder / "model_quantized.onnx"), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def __call__(self, sentences: Sequence[str]) -> Matrix:
        """A row for each. Sentences of one length share a run, so that nothing is padded."""
        tokens = [
            [token for token in self._tokenizer.encode(each).ids if token != _PADDING][:_MOST_TOKENS]
            for each in sentences
        ]
        by_length = defaultdict(list)
        for row, each in enumerate(tokens):
            by_length[len(each)].append(row)
        pooled = np.zeros((len(sentences), _WIDTH), np.float32)
        for rows in (
            some[at : at + _BATCH] for some in by_length.values() for at in range(0, len(some), _BATCH)
        ):
            ids = np.array([tokens[row] for row in rows], np.int64)
            feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            pooled[rows] = self._session.run(None, feed)[0].mean(axis=1)
        pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
        return pooled
