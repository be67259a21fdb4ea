"""Turns the host's clips into files for a device that plays one at a time, each after a delay."""

import statistics
from collections import deque
from typing import Protocol

import numpy as np
import soxr

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.card import Progress
from voicegm.devices.mixer import add_at
from voicegm.devices.ports import Clip
from voicegm.devices.recording import Samples
from voicegm.devices.satellite.echoes import LONGEST_DELAY, USUAL_DELAY, Echoes, SentFile

GATHER_SECONDS = 0.02
"""A verdict's cue and its line come this close together, and go out as one file."""
PATIENCE = 0.5
"""How long after a file's expected end the media player's word is waited for."""


class Player(Protocol):
    def play(self, sound: Samples, rate: int) -> None: ...

    def stop(self, *, replaced: bool) -> None:
        """With `replaced`, another file follows at once."""


class Loudspeaker:
    """A cue never waits: it replaces the file, mixed with the rest of any line. A line waits for a cue.

    It has no thread and no clock.
    """

    def __init__(self, echoes: Echoes) -> None:
        self._echoes = echoes
        self._cues: list[Clip] = []
        self._line: Clip | None = None
        self._file: SentFile | None = None
        self._line_in_file: Clip | None = None
        self._line_offset = 0.0
        """Seconds of that line that were heard before this file."""
        self._changed = 0.0
        self._begun: int | None = None
        self._idle = False
        self._reported: deque[float] = deque(maxlen=5)

    @property
    def busy(self) -> bool:
        return bool(self._cues or self._line or self._file)

    @property
    def delay(self) -> float:
        """From the sound if it can be heard, and otherwise from when the media player falls idle."""
        if (heard := self._echoes.delay) is not None:
            return heard
        return statistics.median_low(self._reported) if self._reported else USUAL_DELAY

    def play(self, clip: Clip, now: float) -> None:
        self._changed = now
        if clip.id is None:
            self._cues.append(clip)
        else:
            self._line = clip

    def hush(self, now: float) -> None:
        self._line, self._changed = None, now

    def restart(self) -> None:
        """The device has lost its file. The line is said again, but a cue would come too late."""
        self._cues, self._file, self._line_in_file = [], None, None

    def fell_idle(self, now: float) -> None:
        """A report that comes before the file could have ended is about an earlier one."""
        file = self._file
        if file and not self._idle and (delay := now - file.end + file.delay) >= 0:
            self._idle = True
            self._reported.append(min(delay, LONGEST_DELAY))

    def advance(self, player: Player, now: float) -> Progress:
        progress = self._progress(now)
        hushed = self._line_in_file is not None and self._line_in_file is not self._line
        if now - self._changed >= GATHER_SECONDS and (
            self._cues or hushed or (self._line and not self._file)
        ):
            self._send(player, now)
        return progress

    def _progress(self, now: float) -> Progress:
        file, line, progress = self._file, self._line_in_file, Progress([], [])
        if file is None:
            return progress
        over = self._over(file, now)
        if line is not None and line is self._line and line.id is not None:
            if line.id != self._begun and (over or now >= file.time + file.delay):
                self._begun = line.id
                progress.begun.append(line.id)
            if over:
                progress.ended.append(line.id)
                self._line = None
        if over:
            self._file = self._line_in_file = None
        return progress

    def _over(self, file: SentFile, now: float) -> bool:
        if file.found or (self._idle and self._echoes.delay is not None):
            return now >= file.end
        return self._idle or now >= file.end + (PATIENCE if self._reported else LONGEST_DELAY)

    def _send(self, player: Player, now: float) -> None:
        sounds, line, before = [cue.sound for cue in self._cues], self._line, self._file
        if before and line and line is self._line_in_file:
            self._line_offset += max(now - before.time - before.delay, 0)
        else:
            self._line_offset = 0.0
        if line:
            sounds.append(line.sound[round(self._line_offset * line.rate) :])
        if before:
            before.cut = now
            player.stop(replaced=bool(sounds))
        self._file, self._line_in_file, self._idle = None, line, False
        if first := next(iter(self._cues), line):
            mixed = np.zeros(max(first.rate // 10, *map(len, sounds)), np.float32)
            for sound in sounds:
                add_at(mixed, sound, 0)
            mixed = mixed.clip(-1, 1)
            player.play(mixed, first.rate)
            self._file = SentFile(soxr.resample(mixed, first.rate, SAMPLE_RATE), now, self.delay)
            self._echoes.expect(self._file)
        self._cues = []
