"""Mixes what the loudspeaker plays, and remembers it as the reference for echo removal."""

import threading
from dataclasses import dataclass

import numpy as np
import soxr

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

KEEP_ALIVE_HERTZ = 20
KEEP_ALIVE_LEVEL = 0.0003
"""A tone too low and faint to hear. Loudspeakers that doze on digital silence stay awake on it."""
HUSH_SECONDS = 0.01
REMEMBERED_SECONDS = 5.0


@dataclass
class _Track:
    id: int | None
    """None for a sound that reports nothing and is never hushed."""
    played: Samples
    reference: Samples
    start: int | None = None
    """The output frame at which it began."""
    announced: bool = False


class Mixer:
    """`fill` runs in the audio callback; all else on other threads."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._frames = 0
        self._tracks: list[_Track] = []
        self._lock = threading.Lock()
        phases = 2 * np.pi * KEEP_ALIVE_HERTZ * np.arange(2 * rate) / rate
        self._keep_alive = (KEEP_ALIVE_LEVEL * np.sin(phases)).astype(np.float32)

    @property
    def position(self) -> int:
        """How much has been handed to the loudspeaker, in samples of the reference."""
        return self._in_reference(self._frames)

    def play(self, id: int | None, sound: Samples, rate: int) -> None:
        track = _Track(id, soxr.resample(sound, rate, self.rate), soxr.resample(sound, rate, SAMPLE_RATE))
        with self._lock:
            self._tracks.append(track)

    def hush(self) -> None:
        """Fade out every sound that has an id. None of them reports again."""
        with self._lock:
            self._tracks = [track for track in self._tracks if track.id is None or track.start is not None]
            for track in self._tracks:
                if track.id is not None and track.start is not None:
                    done = self._frames - track.start
                    track.id = None
                    track.played = _cut(track.played, done, self.rate)
                    track.reference = _cut(track.reference, self._in_reference(done), SAMPLE_RATE)

    def fill(self, out: Samples) -> None:
        """Write the next [frames, channels]."""
        mixed = self._keep_alive[self._frames % self.rate :][: len(out)].copy()
        with self._lock:
            for track in self._tracks:
                if track.start is None:
                    track.start = self._frames
                add_at(mixed, track.played, track.start - self._frames)
            self._frames += len(out)
        out[:] = mixed[:, None]  # PortAudio clips whatever exceeds full scale.

    def reference(self, start: int, count: int) -> Samples:
        """What was played from this `position` on, at 16 kHz and without the keep-alive tone."""
        mixed = np.zeros(count, np.float32)
        with self._lock:
            for track in self._tracks:
                if track.start is not None:
                    add_at(mixed, track.reference, self._in_reference(track.start) - start)
        return mixed

    def progress(self, delay: float) -> tuple[list[int], list[int]]:
        """The ids that have begun since the last call, and those that a loudspeaker this late has ended."""
        begun, ended = [], []
        with self._lock:
            self._tracks = [
                track
                for track in self._tracks
                if track.id is not None or self._over(track) < REMEMBERED_SECONDS
            ]
            for track in self._tracks:
                if track.id is None or track.start is None:
                    continue
                if not track.announced:
                    track.announced = True
                    begun.append(track.id)
                if self._over(track) >= delay:
                    ended.append(track.id)
                    track.id = None
        return begun, ended

    def _over(self, track: _Track) -> float:
        """Seconds since the track's last frame was handed over; negative before that."""
        start = self._frames if track.start is None else track.start
        return (self._frames - start - len(track.played)) / self.rate

    def _in_reference(self, frames: int) -> int:
        return frames * SAMPLE_RATE // self.rate


def add_at(block: Samples, sound: Samples, offset: int) -> None:
    """Add the part of a sound that falls in the block, the sound starting `offset` samples into it."""
    first, last = max(offset, 0), min(offset + len(sound), len(block))
    if first < last:
        block[first:last] += sound[first - offset : last - offset]


def _cut(sound: Samples, at: int, rate: int) -> Samples:
    tail = sound[at : at + round(HUSH_SECONDS * rate)]
    return np.concatenate([sound[:at], tail * np.linspace(1, 0, len(tail), dtype=np.float32)])
