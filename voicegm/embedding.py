"""The sentence encoder, all-MiniLM-L6-v2. Its embeddings help `interpret` with new wordings."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from voicegm.interpret.meaning import Embedder
from voicegm.store import models
from voicegm.store.disk import notices

ENCODER = "minilm"
_MOST_TOKENS = 48
_PADDING = 0


class LocalEmbedder:
    """It loads the encoder when first needed, and never downloads it. Without one, embeddings are empty."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._embed: Embedder | None = None

    def __call__(self, sentence: str) -> Sequence[float]:
        if self._embed is None and (folder := self._folder or models.installed(ENCODER)):
            # onnxruntime and tokenizers each have their own errors for a damaged file, with no common base.
            try:
                self._embed = lru_cache(maxsize=64)(load_encoder(folder))
            except Exception:
                notices.warning(
                    "The model in %s cannot be read, so I understand fewer wordings. Run `voicegm doctor`.",
                    folder,
                )
                self._embed = lambda _: ()
        return self._embed(sentence) if self._embed else ()


def load_encoder(folder: Path) -> Embedder:
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(
        str(folder / "model_quantized.onnx"), options, providers=["CPUExecutionProvider"]
    )
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def embed(sentence: str) -> tuple[float, ...]:
        tokens = [token for token in tokenizer.encode(sentence).ids if token != _PADDING]
        ids = np.array([tokens[:_MOST_TOKENS]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        pooled = session.run(None, feed)[0][0].mean(axis=0)
        return tuple((pooled / np.linalg.norm(pooled)).tolist())

    return embed
