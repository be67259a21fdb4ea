"""Finds the sentence encoder on this machine, and loads it when it is first needed."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from voicegm.interpret.meaning import Paraphraser
from voicegm.store import models
from voicegm.store.disk import notices

ENCODER = "minilm"


class LocalParaphraser:
    """It never downloads the encoder. Until there is one, its embeddings are empty."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._embed: Paraphraser | None = None

    def __call__(self, sentence: str) -> Sequence[float]:
        if self._embed is None and (folder := self._folder or models.installed(ENCODER)):
            self._embed = _load(folder)
        return self._embed(sentence) if self._embed else ()


def _load(folder: Path) -> Paraphraser:
    from voicegm.paraphrases.encoder import Encoder

    # onnxruntime and tokenizers each have their own errors for a damaged file, with no common base.
    try:
        encoder = Encoder(folder)
    except Exception:
        notices.warning(
            "The model in %s cannot be read, so I understand fewer wordings. Run `voicegm doctor`.", folder
        )
        return lambda _: ()
    return lru_cache(maxsize=64)(encoder)
