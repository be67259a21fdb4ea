"""Vosk: free dictation, and a pass that listens only for given phrases."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import vosk

from voicegm.core.errors import UserError
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import UNKNOWN, Samples, Scored, silence
from voicegm.store.native_paths import plainly_named
from voicegm.store.paths import cache_dir

ALTERNATIVES = 10
ALTERNATIVES_IN_A_GRAMMAR = 30
"""Most differ only by a small word, or by an `UNKNOWN`."""
GRAMMARS_KEPT = 4
DICTATION_SECONDS = 20.0
"""Of sound, before the dictation recogniser is replaced. It keeps what it has searched, up to 200 MB."""
NEEDED = ("am/final.mdl", "conf/model.conf", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")
SETTINGS = {"conf/model.conf": "--lattice-beam=7", "conf/mfcc.conf": "--dither=0"}
"""As shipped, models keep so few rivals that there is no telling a close call from a sure one, and add
fresh noise to the sound, so that a close call goes either way."""
_DITHER = np.random.default_rng(0).standard_normal(SAMPLE_RATE)
"""Noise of the same strength that never changes. The models have never heard perfect silence."""

_PROBE = (
    "import sys, vosk; vosk.SetLogLevel(-1); r = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000);"
    "r.AcceptWaveform(bytes(16000)); r.FinalResult()"
)


class _Kaldi:
    """Remembers what it has been fed, so that sound which was anticipated is not decoded again."""

    def __init__(self, model: vosk.Model, *grammar: str) -> None:
        self._kaldi = vosk.KaldiRecognizer(model, SAMPLE_RATE, *grammar)
        self._kaldi.SetMaxAlternatives(ALTERNATIVES_IN_A_GRAMMAR if grammar else ALTERNATIVES)
        self._fed = silence(0)

    def follow(self, samples: Samples) -> None:
        if not np.array_equal(self._fed, samples[: len(self._fed)]):
            self._finish()
        dither = _DITHER.take(np.arange(len(self._fed), len(samples)), mode="wrap")
        fresh = np.rint(samples[len(self._fed) :] * 32767 + dither)
        self._kaldi.AcceptWaveform(np.clip(fresh, -32767, 32767).astype("<i2").tobytes())
        self._fed = samples

    def recognise(self, samples: Samples) -> list[Scored]:
        self.follow(samples)
        best: dict[str, float] = {}
        for alternative in json.loads(self._finish()).get("alternatives", []):
            best.setdefault(" ".join(alternative["text"].split()), alternative["confidence"])
        return [Scored(text, score) for text, score in best.items()]

    def _finish(self) -> str:
        self._fed = silence(0)
        return str(self._kaldi.FinalResult())


class Vosk:
    def __init__(self, folder: Path) -> None:
        check_model(folder)
        vosk.SetLogLevel(-2)
        self._model = _load(folder)
        self._recogniser = lru_cache(GRAMMARS_KEPT)(self._listening_for)
        self._free: _Kaldi | None = None
        self._dictated = 0.0

    def knows(self, word: str) -> bool:
        return word.isprintable() and bool(self._model.vosk_model_find_word(word) > 0)

    def dictate(self, samples: Samples) -> list[Scored]:
        """The likeliest texts out of the whole vocabulary, best first."""
        texts = self._dictation().recognise(samples)
        self._dictated += len(samples) / SAMPLE_RATE
        if self._dictated > DICTATION_SECONDS:
            self._free, self._dictated = None, 0.0
        return texts

    def choose(self, samples: Samples, phrases: Sequence[str]) -> list[Scored]:
        """The likeliest runs of these phrases' words and `UNKNOWN`. A repeated phrase weighs more."""
        return self._recogniser(tuple(phrases)).recognise(samples)

    def anticipate(self, samples: Samples, phrases: Sequence[str] | None = None) -> None:
        """Starts on sound that `choose`, or without phrases `dictate`, will be given the rest of."""
        (self._dictation() if phrases is None else self._recogniser(tuple(phrases))).follow(samples)

    def _dictation(self) -> _Kaldi:
        self._free = self._free or _Kaldi(self._model)
        return self._free

    def _listening_for(self, phrases: tuple[str, ...]) -> _Kaldi:
        # Vosk would drop an unknown word and keep the rest of its phrase, and an empty grammar crashes it.
        known = [phrase for phrase in phrases if phrase.split() and all(map(self.knows, phrase.split()))]
        return _Kaldi(self._model, json.dumps([*known, UNKNOWN], ensure_ascii=False))


def check_model(folder: Path) -> None:
    """A damaged model can crash the process that opens it, so each is first opened in another, once."""
    for name in NEEDED:
        if not (folder / name).is_file():
            raise UserError(
                f"The Vosk model in {folder} has no {name}. Use a whole copy of a small model, "
                "such as vosk-model-small-en-us-0.15: the large ones cannot listen for given words."
            )
    files = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in _files(folder))
    passed = cache_dir() / f"vosk-{zlib.crc32(repr(files).encode()):08x}.checked"
    if passed.exists():
        return
    probe = [sys.executable, "-P", "-c", _PROBE, "."]  # See `plainly_named`.
    if subprocess.run(probe, cwd=folder, capture_output=True).returncode:
        raise UserError(f"The Vosk model in {folder} is damaged or cut short. Unpack or download it again.")
    try:
        passed.parent.mkdir(parents=True, exist_ok=True)
        passed.touch()
    except OSError:
        return  # It is only checked again next time.


def _files(folder: Path) -> list[Path]:
    walk = os.walk(folder.resolve(), followlinks=True)
    return [path for parent, _, names in walk for name in names if (path := Path(parent, name)).is_file()]


def _load(folder: Path) -> vosk.Model:
    """Links the model into a temporary folder, so that its settings can be overridden."""
    try:
        with tempfile.TemporaryDirectory(prefix="voicegm-vosk-") as scratch:
            linked = Path(scratch)
            for file in _files(folder):
                _link(file, linked / file.relative_to(folder.resolve()))
            for name, setting in SETTINGS.items():
                shipped = (linked / name).read_text(encoding="utf-8")
                (linked / name).unlink()
                (linked / name).write_text(f"{shipped}\n{setting}\n", encoding="utf-8")
            return _open(linked)
    except OSError:
        return _open(folder)  # With a full disk, the shipped settings are better than no game.


def _open(folder: Path) -> vosk.Model:
    with plainly_named(folder) as name:
        return vosk.Model(name)


def _link(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        destination.symlink_to(source)
        destination.stat()  # Wine reports a link that it has not made.
    except OSError:
        shutil.copyfile(source, destination)  # Windows lets few users make links.
