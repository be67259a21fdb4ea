"""Fetches, converts and loads the recognisers."""

from __future__ import annotations

import ctypes
import shutil
import subprocess
import sys
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from voicegm.core.errors import UserError
from voicegm.hearing.engines.light import is_slow
from voicegm.hearing.samples import silence
from voicegm.store import models
from voicegm.store.disk import notices
from voicegm.store.paths import cache_dir

if TYPE_CHECKING:
    from voicegm.hearing.engines.vosk import Vosk
    from voicegm.hearing.engines.whisper import Whisper
    from voicegm.hearing.speaker.reader import VoiceReader

WHISPER = "whisper-base-en"
VOICE_PRINTS = "resemblyzer"
ADAPTER = Path(__file__).with_name("adapter.safetensors")
CONVERSION = 3
"""Raised whenever the graphs change, so that older ones are not used."""
_VISUAL_CPP = ("vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll")
NO_VISUAL_CPP = (
    "Hearing needs the Microsoft Visual C++ Redistributable, which this computer lacks. "
    "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe and start again."
)


@dataclass(frozen=True)
class Engines:
    whisper: Whisper
    vosk: Vosk | None = None
    voices: VoiceReader | None = None
    light: bool = False
    """The machine is slow, so Whisper is asked only where Vosk is unsure."""

    def lightened(self) -> Engines:
        return replace(self, light=True)


@dataclass(frozen=True)
class ModelFiles:
    """Where the models are, once nothing is left to download. It can be sent to another process."""

    whisper: Path
    vosk: Path | None
    voices: Path | None = None
    live: bool = False
    """People are waiting, so hearing is fitted to the machine. A recording is heard alike everywhere."""

    def load_beside(self, engines: Engines) -> Engines:
        """The same engines, with the optional ones that have arrived since they were loaded."""
        vosk = engines.vosk or (_load_vosk(self.vosk) if self.vosk else None)
        return replace(engines, vosk=vosk, voices=_load_voices(self.voices))

    def load(self) -> Engines:
        vosk = _load_vosk(self.vosk) if self.vosk else None
        engines = Engines(_load_whisper(self.whisper), vosk, _load_voices(self.voices))
        slow = self.live and is_slow(lambda: engines.whisper.read(silence(1)))
        return engines.lightened() if slow else engines


def fetch_whisper(vosk_model: Path | None) -> Path:
    """The one model that spoken play waits for. Other faults are named before its download."""
    models.vosk_folder(vosk_model, download=False)
    if sys.platform == "win32":
        try:
            for library in _VISUAL_CPP:
                ctypes.CDLL(library)
        except OSError as error:
            raise UserError(NO_VISUAL_CPP) from error
    return models.ensure(WHISPER)


def prepare_models(vosk_model: Path | None = None) -> ModelFiles:
    """Readies Whisper, and whichever of the optional models are on this machine now."""
    whisper, vosk = fetch_whisper(vosk_model), models.vosk_folder(vosk_model, download=False)
    try:
        if vosk:
            _check_vosk(vosk)
    except UserError as error:
        # A Vosk model that the user chose must work. The standard one may be done without.
        if vosk != models.installed(models.VOSK):
            raise
        notices.warning("%s", error)
        vosk = None
    converted(whisper)
    return ModelFiles(whisper, vosk, models.installed(VOICE_PRINTS))


def _check_vosk(folder: Path) -> None:
    try:
        from voicegm.hearing.engines.vosk import check_model
    except OSError as error:
        fix = "Run: sudo apt install libatomic1" if "libatomic" in str(error) else "Reinstall voicegm."
        raise UserError(f"Vosk's library will not load ({error}). {fix}") from error
    check_model(folder)


def _load_voices(folder: Path | None) -> VoiceReader:
    from voicegm.hearing.speaker.reader import VoiceReader

    try:
        return VoiceReader.load(folder and folder / "pretrained.pt")
    except UserError:
        return VoiceReader.load(None)  # The host then asks who spoke, and `voicegm doctor` mends the file.


def _load_vosk(folder: Path) -> Vosk:
    from voicegm.hearing.engines.vosk import Vosk

    return Vosk(folder)


def _load_whisper(source: Path) -> Whisper:
    from voicegm.hearing.engines.whisper import Whisper

    graphs = converted(source)
    # onnxruntime, numpy and tokenizers each have their own errors for a damaged file, with no common base.
    try:
        return Whisper(graphs, source / "tokenizer.json")
    except Exception:
        shutil.rmtree(graphs, ignore_errors=True)
    graphs = converted(source)
    try:
        return Whisper(graphs, source / "tokenizer.json")
    except Exception as error:
        raise UserError(
            f"Whisper's model in {source} cannot be read ({error}). Delete that folder."
        ) from error


def converted(source: Path) -> Path:
    """The folder of Whisper's graphs. Once it has been made, those of other releases are removed."""
    folder = cache_dir() / f"{WHISPER}-onnx-{CONVERSION}-{zlib.crc32(ADAPTER.read_bytes()):08x}"
    if folder.is_dir():
        return folder
    unfinished = folder.with_suffix(".part")
    try:
        unfinished.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                _convert(source, unfinished)
                unfinished.rename(folder)
                for other in set(folder.parent.glob(f"{WHISPER}-onnx-*")) - {folder}:
                    shutil.rmtree(other, ignore_errors=True)
    except OSError as error:
        raise UserError(
            f"Whisper's model cannot be prepared in {folder.parent}: {error.strerror}."
        ) from error
    return folder


def _convert(source: Path, folder: Path) -> None:
    """In a process of its own, which takes a gigabyte for a few seconds and then gives it all back."""
    paths = map(str, (source / "model.safetensors", ADAPTER, folder))
    command = [sys.executable, "-m", "voicegm.hearing.engines.whisper_graphs", *paths]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or "it ran out of memory"
        raise UserError(
            f"Whisper's model in {source} cannot be converted ({cause}). "
            "If the disk is not full, delete that folder and it will be downloaded again."
        )
