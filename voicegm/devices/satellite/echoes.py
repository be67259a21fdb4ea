"""Finds each file's echo in the satellite's microphone, and pairs the two for echo removal.

The device starts every file after a new delay, while echo removal needs one that holds still to a fraction of
a sample. So the microphone's sound is held back for a moment, until the file has been found in it.
"""

import statistics
from collections import deque
from dataclasses import dataclass

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.capture import Block
from voicegm.devices.mixer import add_at
from voicegm.devices.ports import FindEcho
from voicegm.devices.recording import Samples
from voicegm.devices.timing import SampleClock

USUAL_DELAY, LONGEST_DELAY = 0.3, 2.0
_REMEMBERED = 5
"""How many files' delays the next one's is guessed from."""
_HOLD = round(0.35 * SAMPLE_RATE)
_LEAD = round(0.05 * SAMPLE_RATE)
"""What was played is paired with the microphone this much before its echo."""
_STEP = round(0.06 * SAMPLE_RATE)
_LEAST_HEARD = round(0.15 * SAMPLE_RATE)
_LONGEST_SEARCH = round((LONGEST_DELAY + 0.5) * SAMPLE_RATE)
_KEPT = 2 * _LONGEST_SEARCH
_FRACTIONS = 32


@dataclass(eq=False)
class SentFile:
    sound: Samples
    """At 16 kHz."""
    time: float
    """When the device was told to play it."""
    delay: float
    """A guess, until it is `found`."""
    found: bool = False
    cut: float | None = None
    """When the device was told to stop it."""

    @property
    def end(self) -> float:
        return self.time + self.delay + len(self.sound) / SAMPLE_RATE


@dataclass(eq=False)
class _Echo:
    """Places are counted in samples of the microphone."""

    file: SentFile
    sound: Samples
    sent: int
    start: int
    end: int
    searched: int
    """Where the last search ended."""
    candidate: int | None = None
    gain: float = 0.0
    searching: bool = True
    cut: int | None = None
    fading: bool = False
    """It has been cut, and may still be sounding."""


class Echoes:
    """It has no thread and no clock."""

    def __init__(self, find_echo: FindEcho) -> None:
        self._find_echo = find_echo
        self._delays: deque[float | None] = deque(maxlen=_REMEMBERED)
        self.restart()

    def restart(self) -> None:
        """The microphone's stream has been broken."""
        self._clock = SampleClock()
        self._microphone = np.zeros(0, np.float32)
        self._count = self._released = 0
        self._new: list[SentFile] = []
        self._echoes: list[_Echo] = []
        self._slipped = True

    @property
    def delay(self) -> float | None:
        """The usual one. None if the latest files were not heard, as when the device removes their echo."""
        heard = [delay for delay in self._delays if delay is not None]
        return statistics.median_low(heard) if heard else None

    def expect(self, file: SentFile) -> None:
        self._new = [*self._new[-_REMEMBERED:], file]

    def hear(self, samples: Samples, now: float) -> Block | None:
        self._microphone = np.concatenate([self._microphone[-_KEPT:], samples])
        self._count += len(samples)
        self._clock.observe(self._count, now)
        while self._new:
            file = self._new.pop(0)
            sent = max(self._place(file.time), 0)
            start = sent + round(file.delay * SAMPLE_RATE)
            self._echoes.append(_Echo(file, file.sound, sent, start, start + len(file.sound), sent))
        for echo in self._echoes:
            if echo.searching and self._count - echo.searched >= _STEP:
                self._search(echo)
            if echo.file.cut is not None:
                self._follow_cut(echo, echo.file.cut)
        self._echoes = [echo for echo in self._echoes if echo.searching or echo.end > self._released]
        audible = not self._delays or self.delay is not None
        waiting = audible and any(self._awaited(echo) for echo in self._echoes)
        return self._release(self._count - _HOLD * waiting)

    def _awaited(self, echo: _Echo) -> bool:
        """A file that is long overdue is still looked for, but the players' words no longer wait for it."""
        due = self.delay is None or self._count < echo.start + 2 * _HOLD
        return echo.fading or (echo.searching and due)

    def _search(self, echo: _Echo) -> None:
        """Two searches in a row must agree, because the first moments of an echo can mislead."""
        echo.searched, before = self._count, echo.candidate
        late = self._count - echo.sent > _LONGEST_SEARCH
        seconds = None if late else self._find_echo(echo.sound[:SAMPLE_RATE], self._since(echo.sent))
        echo.candidate = start = None if seconds is None else echo.sent + round(seconds * SAMPLE_RATE)
        if late:
            echo.searching = False
            self._delays.extend([None] * (echo.file.cut is None))
        elif start and before and abs(start - before) <= 1 and self._count - start >= _LEAST_HEARD:
            self._found(echo, start)

    def _found(self, echo: _Echo, start: int) -> None:
        heard = self._since(start)[: len(echo.sound)]
        echo.sound = _shifted(echo.sound, _fraction_late(echo.sound[: len(heard)], heard))
        played = np.diff(echo.sound[: len(heard)])
        echo.gain = float(np.diff(heard) @ played / (played @ played))
        self._slipped |= min(start, echo.start) - _LEAD < self._released and abs(start - echo.start) > _LEAD
        echo.start, echo.end, echo.searching, echo.cut = start, start + len(echo.sound), False, None
        echo.file.found, echo.file.delay = True, (start - echo.sent) / SAMPLE_RATE
        self._delays.append(echo.file.delay)

    def _follow_cut(self, echo: _Echo, time: float) -> None:
        """A device may stop at once or play out its buffer, so the sound must show where the echo ends."""
        if echo.cut is None:
            echo.cut, echo.fading = max(self._place(time), echo.start), echo.file.found
            echo.end = echo.end if echo.fading else min(echo.end, echo.cut)
        if echo.fading and (heard := np.diff(self._since(echo.cut)[: echo.end - echo.cut])).size:
            played = np.diff(echo.sound[echo.cut - echo.start :][: len(heard) + 1])
            # This sum rises while the echo is there, and falls once it has gone.
            fit = np.cumsum(heard[: len(played)] * played / echo.gain - played**2 / 2)
            if fit.size and len(fit) - fit.argmax() > _HOLD - 2 * _LEAD and fit[-1] < fit.max():
                echo.end, echo.fading = echo.cut + int(fit.argmax()), False

    def _release(self, until: int) -> Block | None:
        first, self._released = self._released, max(self._released, until)
        if until <= first:
            return None
        played = np.zeros(until - first, np.float32)
        for echo in self._echoes:
            add_at(played, echo.sound[: echo.end - echo.start], echo.start - _LEAD - first)
        slipped, self._slipped = self._slipped, False
        return Block(self._since(first)[: len(played), None], played, self._clock.time_of(first), (), slipped)

    def _place(self, time: float) -> int:
        return round((time - self._clock.time_of(0)) * SAMPLE_RATE)

    def _since(self, place: int) -> Samples:
        return self._microphone[max(place - self._count + len(self._microphone), 0) :]


def _fraction_late(played: Samples, heard: Samples) -> float:
    """By how much of a sample, from -1 to 1, the echo comes later than the sound."""
    size = 2 * len(heard)
    window = np.hanning(len(heard)) ** 0.25
    cross = np.fft.rfft(heard * window, size) * np.fft.rfft(played * window, size).conj()
    weighted = cross / np.sqrt(np.abs(cross) + 1e-12)
    fractions = np.linspace(-1, 1, 2 * _FRACTIONS + 1)
    turns = np.exp(2j * np.pi * np.outer(fractions, np.fft.rfftfreq(size)))
    return float(fractions[np.abs((turns * weighted).real.sum(axis=1)).argmax()])


def _shifted(sound: Samples, fraction: float) -> Samples:
    taps = np.arange(-16, 17)
    kernel = np.sinc(taps - fraction) * np.kaiser(len(taps), 6.0)
    return np.convolve(sound, kernel)[16:-16].astype(np.float32)
