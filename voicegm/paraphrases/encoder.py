"""Turns a sentence into a unit vector with all-MiniLM-L6-v2."""

from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

_MOST_TOKENS = 48
_PADDING = 0


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            str(folder / "model_quantized.onnx"), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def __call__(self, sentence: str) -> tuple[float, ...]:
        tokens = [token for token in self._tokenizer.encode(sentence).ids if token != _PADDING]
        ids = np.array([tokens[:_MOST_TOKENS]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        pooled = self._session.run(None, feed)[0][0].mean(axis=0)
        return tuple((pooled / np.linalg.norm(pooled)).tolist())
