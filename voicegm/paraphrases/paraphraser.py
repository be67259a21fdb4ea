"""Finds the encoder on this machine, and learns the examples once for each version of them."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from voicegm.paraphrases import examples
from voicegm.store import models
from voicegm.store.disk import notices

if TYPE_CHECKING:
    from voicegm.paraphrases.network import Network

ENCODER = "minilm"


class LocalParaphraser:
    """Loads the model at its first use, and never downloads it. Without one, it has no guesses."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._chances: Callable[[str], Mapping[str, float]] | None = None

    def __call__(self, said: str) -> Mapping[str, float]:
        if self._chances is None and (folder := self._folder or models.installed(ENCODER)):
            self._chances = _load(folder)
        return self._chances(said) if self._chances else {}


def prepare() -> None:
    """Downloads and learns ahead of spoken play, which goes on with the grammar alone if that fails."""
    with contextlib.suppress(models.ModelUnavailable):
        folder = models.ensure(ENCODER)
        if not _learnt_path(folder).is_file():
            _load(folder)


def _load(folder: Path) -> Callable[[str], Mapping[str, float]]:
    from voicegm.paraphrases.encoder import Encoder

    # onnxruntime and tokenizers each have their own errors for a damaged file, with no common base.
    try:
        encoder = Encoder(folder)
    except Exception:
        notices.warning(
            "The model in %s cannot be read, so I understand fewer wordings. Run `voicegm doctor`.", folder
        )
        return lambda _: {}
    network = _network(folder)
    return lru_cache(maxsize=64)(lambda said: network.chances(said, encoder([examples.sentence(said)])[0]))


def _learnt_path(folder: Path) -> Path:
    return folder / f"learnt-{examples.digest()}.npz"


def _network(folder: Path) -> Network:
    from voicegm.paraphrases.encoder import Encoder
    from voicegm.paraphrases.network import Network, fit

    path = _learnt_path(folder)
    with contextlib.suppress(OSError, ValueError, EOFError, KeyError, BadZipFile):
        return Network.load(path)
    notices.warning("Learning how people ask for things. This happens once.")
    taught = examples.labelled()
    network = fit(taught, Encoder(folder, threads=0)([examples.sentence(said) for said in taught]))
    unfinished = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with unfinished.open("wb") as file:
            network.save(file)
        unfinished.replace(path)
    except OSError as error:
        notices.warning("I cannot keep what I learnt in %s: %s.", folder, error.strerror)
        with contextlib.suppress(OSError):
            unfinished.unlink()
    return network
