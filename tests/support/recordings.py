"""The real recordings that hearing is fitted and measured on, their split, and the simulated room."""

import csv
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy.signal import butter, lfilter, sosfilt

from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import Samples, frames_in, silence

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
CHATTERERS = 6
CHATTER_DB = -15
LONGEST_CLOSURE = 12
"""Steps of 10 ms for which a word may fall silent. A click or a breath further off is not part of it."""


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    category: str
    group: str
    speaker: str

    @property
    def tuning(self) -> bool:
        """Three speakers in five are for tuning, and the others for reporting.

        The vocabulary has only two speakers, so it is split by word. Unnamed speakers are split by clip.
        """
        return is_for_tuning(self.text if self.group == "vocabulary" else self.speaker or self.path.name)

    @property
    def adapting(self) -> bool:
        """Whisper's adapter learns from one speaker of the vocabulary, and from most who say no answers."""
        folder, digest = self.path.parent.name, hashlib.sha256(f"adapter {self.speaker}".encode()).digest()
        chosen = {"words": False, "vocabulary": self.speaker == "s3", "talk": True, "noise": True}
        return self.tuning and chosen.get(folder, digest[0] % 10 < 7)

    @property
    def calibrating(self) -> bool:
        """The chances are fitted on words that the adapter has not heard, or they would be too sure."""
        return self.tuning and not self.adapting

    def samples(self) -> Samples:
        return soundfile.read(self.path, dtype="float32")[0]


def is_for_tuning(key: str) -> bool:
    return hashlib.sha256(f"second split {key}".encode()).digest()[0] % 5 < 3


@cache
def clips(folder: str) -> list[Clip]:
    """Every clip of `words`, `vocabulary`, `phrases`, `voices`, `talk`, `noise` or `rooms`."""
    index = DATA / folder / "index.csv" if folder == "vocabulary" else DATA / "index.csv"
    if not index.is_file():
        raise SystemExit(f"This needs the recordings in {DATA}, which are not there.")
    with index.open(encoding="utf-8", newline="") as rows:
        if folder == "vocabulary":
            return [
                Clip(index.with_name(row["file"]), row["text"], "", folder, row["speaker"])
                for row in csv.DictReader(rows)
            ]
        return [
            Clip(DATA / row["file"], row["text"], row["category"], row["group"], row["speaker"])
            for row in csv.DictReader(rows)
            if row["file"].startswith(f"{folder}/")
        ]


def in_room(samples: Samples, seed: int) -> Samples:
    """The clip with a living room's echo at the same energy, over six people chattering 15 dB down."""
    random = np.random.default_rng(seed)
    rooms, orders = _rooms(), _orders()
    room = rooms[random.integers(len(rooms))]
    dry = np.concatenate([silence(0.5), samples, silence(0.5)])
    echo = _convolved(dry, room)[: len(dry)]
    voice = dry + echo * np.sqrt(np.sum(dry**2) / np.sum(echo**2))
    talk = sum(
        np.resize(np.roll(orders[order], random.integers(len(orders[order]))), len(dry) + len(room))
        for order in random.choice(len(orders), CHATTERERS, replace=False)
    )
    chatter = _convolved(talk, room)[len(room) : len(room) + len(dry)]
    mixed = voice + chatter * loudest(dry) / loudest(chatter) * 10 ** (CHATTER_DB / 20)
    return (mixed / max(1.0, np.abs(mixed).max())).astype(np.float32)


def resized(samples: Samples, size: float) -> Samples:
    """Higher and quicker above 1, as from a smaller speaker."""
    return soxr.resample(samples, SAMPLE_RATE * size, SAMPLE_RATE)


def raised(samples: Samples) -> Samples:
    """A stand-in for an excited voice: three semitones up, brighter, and loud enough to clip a little."""
    bright = lfilter([1, -0.6], [1], resized(samples, 2 ** (3 / 12)))
    return np.clip(bright * 1.3 / np.abs(bright).max(), -1, 1).astype(np.float32)


@cache
def _rooms() -> list[Samples]:
    return [clip.samples() for clip in clips("rooms")]


@cache
def _orders() -> list[Samples]:
    return [_without_pauses(clip.samples()) for clip in clips("talk") if clip.category == "coffee order"]


def _without_pauses(samples: Samples) -> Samples:
    size = frames_in(0.02)
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    levels = frames.std(axis=1)
    speech = frames[levels > levels.max() / 20].ravel()
    return speech / speech.std()


def _convolved(samples: Samples, response: Samples) -> Samples:
    size = 1 << (len(samples) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))


def loudest(sound):
    """The amplitude of the loudest 200 ms."""
    size = frames_in(0.2)
    energy = np.cumsum(np.pad(np.square(sound, dtype=float).reshape(len(sound), -1).mean(axis=1), size))
    return float(np.sqrt((energy[size:] - energy[:-size]).max() / size))


def trimmed(samples):
    """The stretch of sound round the loudest moment, so that the word starts at the first sample."""
    step = SAMPLE_RATE // 100
    voice = sosfilt(butter(4, 200, "highpass", fs=SAMPLE_RATE, output="sos"), samples)
    levels = voice[: len(voice) // step * step].reshape(-1, step).std(axis=1)
    audible = np.flatnonzero(levels > max(levels.max() / 16, min(2 * np.median(levels), levels.max() / 8)))
    stretches = np.split(audible, np.flatnonzero(np.diff(audible) > LONGEST_CLOSURE) + 1)
    word = max(stretches, key=lambda stretch: levels[stretch].sum())
    return samples[word[0] * step : (word[-1] + 1) * step]


@cache
def table_talk(tuning: bool) -> list[str]:
    """Short turns by players at a gaming table, none of them meant as an answer."""
    lines = (DATA / "table-talk.txt").read_text(encoding="utf-8").splitlines()
    return [line for number, line in enumerate(lines) if (number % 3 > 0) == tuning]
