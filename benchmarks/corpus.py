"""The recordings that benchmarks measure on, their split by speaker, and the simulated room."""

import csv
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from voicegm.hearing.samples import Samples, frames_in, silence

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
CHATTERERS = 6
CHATTER_DB = -15


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    category: str
    group: str
    speaker: str

    @property
    def tuning(self) -> bool:
        """Half of the speakers are for tuning, and the others for reporting. Unnamed ones split by clip."""
        return hashlib.sha256((self.speaker or self.path.name).encode()).digest()[0] % 2 == 0

    def samples(self) -> Samples:
        return soundfile.read(self.path, dtype="float32")[0]


@cache
def clips(folder: str) -> list[Clip]:
    """Every clip of `words`, `phrases`, `voices`, `talk`, `noise` or `rooms`."""
    index = DATA / "index.csv"
    if not index.is_file():
        raise SystemExit(f"This benchmark needs the recordings in {DATA}, which are not there.")
    with index.open(encoding="utf-8", newline="") as rows:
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
    mixed = voice + chatter * _loudest(dry) / _loudest(chatter) * 10 ** (CHATTER_DB / 20)
    return (mixed / max(1.0, np.abs(mixed).max())).astype(np.float32)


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


def _loudest(samples: Samples) -> float:
    """The amplitude of the loudest 200 ms."""
    energy, size = np.cumsum(samples.astype(np.float64) ** 2), frames_in(0.2)
    return float(np.sqrt((energy[size:] - energy[:-size]).max() / size))
