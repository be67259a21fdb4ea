"""Synthetic players: many voices that say any text, cached on disk."""

import functools
import hashlib
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegm.core.speech import SAMPLE_RATE

CACHE = Path(__file__).resolve().parents[2] / ".cache" / "players"
PEAK = 0.5
AUDIBLE = 0.01
"""The share of the peak below which the ends of a clip are silence."""


@dataclass(frozen=True)
class Timbre:
    engine: str
    name: str
    size: float = 1.0
    """Scales pitch and formants together: above 1 is a smaller speaker."""


def _sized(engine, names, sizes):
    return {
        f"{engine}-{name}{suffix}": Timbre(engine, name, size) for name in names for suffix, size in sizes
    }


_SIZES = (("", 1.0), ("-low", 0.9), ("-high", 1.12), ("-child", 1.25))
_ACCENTS = (
    "en-us",
    "en-us+f2",
    "en-us+f3",
    "en-us+f4",
    "en-us+m2",
    "en-us+m3",
    "en-us+m7",
    "en-gb",
    "en-gb+f1",
)

FLITE = _sized("flite", ("slt", "rms", "awb", "kal16"), _SIZES)
"""Diphone and statistical voices, which recognisers hear about as well as people."""
ESPEAK = _sized("espeak", _ACCENTS, _SIZES[:1])
"""Formant voices, which recognisers find hard."""
PIPER = _sized("piper", ("john", "ljspeech"), _SIZES)
"""Neural voices. They download their models, and are the host's own voices at another pitch."""
VOICES = FLITE | ESPEAK | PIPER
TABLE = ("flite-slt", "flite-rms", "flite-awb", "flite-kal16")
"""Four clear voices that differ from each other and from the host."""


def speak(text, voice="flite-slt", speed=1.0):
    """Float32 samples at 16 kHz, without silence at either end."""
    key = hashlib.sha256(f"{voice}|{speed}|{text}".encode()).hexdigest()[:24]
    path = CACHE / f"{key}.wav"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}.part")
        soundfile.write(partial, _render(text, VOICES[voice], speed), SAMPLE_RATE, format="WAV")
        partial.replace(path)
    return soundfile.read(path, dtype="float32")[0]


def _render(text, timbre, speed):
    engine = {"flite": _flite, "espeak": _espeak, "piper": _piper}[timbre.engine]
    # Playing faster shrinks the speaker, so the engine first speaks that much slower.
    samples, rate = engine(text, timbre.name, speed / timbre.size)
    samples = soxr.resample(samples, rate * timbre.size, SAMPLE_RATE)
    samples *= PEAK / np.abs(samples).max()
    audible = np.flatnonzero(np.abs(samples) > PEAK * AUDIBLE)
    return samples[audible[0] : audible[-1] + 1]


def _flite(text, name, speed):
    return _run(["flite", "-voice", name, "--setf", f"duration_stretch={1 / speed}", "-t", text, "-o"])


def _espeak(text, name, speed):
    return _run(["espeak-ng", "-v", name, "-s", str(round(165 * speed)), "--stdin", "-w"], text)


def _run(command, stdin=""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        subprocess.run([*command, path], input=stdin.encode(), check=True)
        return soundfile.read(path, dtype="float32")


def _piper(text, name, speed):
    voice = _piper_voice(name)
    return voice.synthesise(text, speed), voice.sample_rate


@functools.cache
def _piper_voice(name):
    from voicegm.store.models import ensure
    from voicegm.voice.piper import Piper

    return Piper(ensure(f"piper-{name}"))
