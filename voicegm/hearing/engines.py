"""Fetches, converts and loads the recognisers."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from voicegm.core.errors import UserError
from voicegm.store import models
from voicegm.store.paths import cache_dir

if TYPE_CHECKING:
    from voicegm.hearing.vosk import Vosk
    from voicegm.hearing.whisper import Whisper

WHISPER = "whisper-base"
CONVERSION = 1
"""Raised whenever the graphs change, so that older ones are not used."""


@dataclass(frozen=True)
class Engines:
    whisper: Whisper
    vosk: Vosk | None = None


@dataclass(frozen=True)
class ModelFiles:
    """Where the models are, once nothing is left to download. It can be sent to another process."""

    whisper: Path
    vosk: Path | None

    def load(self) -> Engines:
        return Engines(_load_whisper(self.whisper), _load_vosk(self.vosk) if self.vosk else None)


def prepare_models(vosk_model: Path | None = None) -> ModelFiles:
    """Does all the slow work of a first run. Without Vosk's model, hearing is by Whisper alone."""
    vosk = models.vosk_folder(vosk_model)
    if vosk:
        from voicegm.hearing.vosk import check_model

        check_model(vosk)
    whisper = models.ensure(WHISPER)
    _converted(whisper)
    return ModelFiles(whisper, vosk)


def load_engines(vosk_model: Path | None = None) -> Engines:
    return prepare_models(vosk_model).load()


def _load_vosk(folder: Path) -> Vosk:
    from voicegm.hearing.samples import silence
    from voicegm.hearing.vosk import Vosk

    vosk = Vosk(folder)
    vosk.dictate(silence(0.3))
    return vosk


def _load_whisper(source: Path) -> Whisper:
    from voicegm.hearing.whisper import Whisper

    converted = _converted(source)
    # onnxruntime, numpy and tokenizers each have their own errors for a damaged file, with no common base.
    try:
        return Whisper(converted, source / "tokenizer.json")
    except Exception:
        shutil.rmtree(converted, ignore_errors=True)
    converted = _converted(source)
    try:
        return Whisper(converted, source / "tokenizer.json")
    except Exception as error:
        raise UserError(
            f"Whisper's model in {source} cannot be read ({error}). Delete that folder."
        ) from error


def _converted(source: Path) -> Path:
    folder = cache_dir() / f"{WHISPER}-onnx-{CONVERSION}"
    if folder.is_dir():
        return folder
    unfinished = folder.with_suffix(".part")
    try:
        unfinished.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                _convert(source, unfinished)
                unfinished.rename(folder)
    except OSError as error:
        raise UserError(
            f"Whisper's model cannot be prepared in {folder.parent}: {error.strerror}."
        ) from error
    return folder


def _convert(source: Path, folder: Path) -> None:
    """In a process of its own, which takes a gigabyte for a few seconds and then gives it all back."""
    command = [sys.executable, "-m", "voicegm.hearing.whisper_graphs", source / "model.safetensors", folder]
    done = subprocess.run(
        [os.fspath(part) for part in command], capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or "it ran out of memory"
        raise UserError(
            f"Whisper's model in {source} cannot be converted ({cause}). "
            "If the disk is not full, delete that folder and it will be downloaded again."
        )
