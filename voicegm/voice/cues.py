"""The game's sounds, synthesised. Pitches are MIDI note numbers: 72 is the C above middle C."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from voicegm.core.script import Cue
from voicegm.voice.sound import RATE, Sound, faded

Wave = NDArray[np.float64]
Timbre = Sequence[tuple[float, float]]
"""Partials: each one's multiple of the pitch, and its strength."""

BELL: Timbre = ((1, 1.0), (2, 0.35), (3, 0.12), (4.2, 0.06))
MARIMBA: Timbre = ((1, 1.0), (2, 0.2), (4, 0.25))
BRASS: Timbre = tuple((n, 1 / n) for n in range(1, 8))
REED: Timbre = tuple((n, 1 / n) for n in range(1, 14, 2))
WOOD: Timbre = ((1, 1.0), (1.58, 0.6), (2.46, 0.4))


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def _note(pitch: float, seconds: float, timbre: Timbre, decay: float) -> Wave:
    """The note falls by a factor of e, `decay` times over its length."""
    times = _times(seconds)
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    partials = [gain * np.sin(2 * np.pi * hertz * n * times) for n, gain in timbre if hertz * n < RATE / 2]
    return faded(np.sum(partials, axis=0) * np.exp(-decay * times / seconds), 0.002, 0.015).astype(float)


def _mix(parts: Sequence[tuple[float, Wave]]) -> Wave:
    """Each part starts at its own time."""
    mixed = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mixed[round(start * RATE) :][: len(wave)] += wave
    return mixed


def _tune(pitches: Sequence[float], step: float, ring: float, timbre: Timbre, decay: float = 4.0) -> Wave:
    return _mix([(step * n, _note(pitch, ring, timbre, decay)) for n, pitch in enumerate(pitches)])


def _roll() -> Wave:
    """A die bounces, each time sooner and softer."""
    starts = (0.0, 0.13, 0.235, 0.32, 0.39, 0.445, 0.49, 0.525, 0.55)
    pitches = (81, 86, 79, 84, 88, 82, 87, 85, 89)
    knocks = [_note(pitch, 0.05, WOOD, 7) * 0.86**n for n, pitch in enumerate(pitches)]
    return _mix(list(zip(starts, knocks, strict=True)))


def _fanfare() -> Wave:
    chord = _tune((64, 67, 72, 76), 0, 0.85, BRASS, 2.5)
    return _mix([(0, _tune((67, 67, 67, 72), 0.13, 0.12, BRASS, 1)), (0.55, 0.55 * chord)])


def _growl(seconds: float, hertz: float, brightness: float) -> Wave:
    """A rough, low voice. Distance takes the upper harmonics away first."""
    times = _times(seconds)
    swell = np.sin(np.pi * times / seconds) ** 0.6
    knots = np.linspace(0, seconds, round(seconds * 90))
    roughness = np.interp(times, knots, np.random.default_rng(0).uniform(-1, 1, len(knots)))
    phase = 2 * np.pi * np.cumsum(hertz * (0.8 + 0.25 * swell + 0.15 * roughness)) / RATE
    # The throat's resonance lifts harmonics that a small loudspeaker can play.
    throat = [
        np.exp(-n * hertz / brightness) * (1 + 2 * np.exp(-(((n * hertz - 450) / 180) ** 2)))
        for n in range(40)
    ]
    voice = np.sum([throat[n] * np.sin(n * phase + n * n) for n in range(1, 40)], axis=0)
    return np.asarray(voice * swell * (1 + 0.6 * np.sin(2 * np.pi * 24 * times + 2 * roughness)))


def _howl() -> Wave:
    times = _times(1.8)
    hertz = np.interp(times, (0, 0.15, 0.4, 1.1, 1.5, 1.8), (290, 400, 560, 540, 450, 330))
    phase = 2 * np.pi * np.cumsum(hertz * (1 + 0.012 * np.sin(2 * np.pi * 5.5 * times))) / RATE
    return faded(np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase), 0.2, 0.6).astype(float)


def _dawn() -> Wave:
    """Rising bells, then a bird."""
    times = _times(0.07)
    chirp = 0.25 * np.sin(2 * np.pi * (2600 + 7000 * times) * times) * np.hanning(len(times))
    bells = _tune((60, 67, 72, 76, 79, 84), 0.16, 1.0, BELL)
    return _mix([(0, bells), *((start, chirp) for start in (1.15, 1.26, 1.37))])


_RECIPES: dict[Cue, tuple[Callable[[], Wave], float]] = {
    "roll": (_roll, 0.45),
    "win": (lambda: _tune((79, 84, 88), 0.05, 0.2, BELL), 0.45),
    "miss": (lambda: _tune((62, 57), 0.06, 0.1, MARIMBA, 3), 0.25),
    "good": (lambda: _tune((76, 83), 0.05, 0.14, MARIMBA), 0.4),
    "buzz": (lambda: _tune((50, 50.6), 0, 0.22, REED, 0.5), 0.25),
    "ask": (lambda: _tune((69, 74), 0.08, 0.11, MARIMBA, 2.5), 0.3),
    "chime": (lambda: _note(91, 0.3, BELL, 4), 0.35),
    "tick": (lambda: _note(88, 0.05, WOOD, 6), 0.3),
    "token": (lambda: _tune((95, 100, 95, 100), 0.045, 0.14, WOOD), 0.3),
    "fanfare": (_fanfare, 0.5),
    "growl_far": (lambda: _growl(0.6, 62, 260), 0.22),
    "growl_near": (lambda: _growl(0.9, 72, 480), 0.42),
    "growl_close": (lambda: _growl(1.3, 84, 900), 0.68),
    "howl": (_howl, 0.35),
    "dawn": (_dawn, 0.4),
    "wake": (lambda: _tune((67, 72, 79), 0.07, 0.16, MARIMBA), 0.35),
    "sleep": (lambda: _tune((79, 72, 67), 0.13, 0.3, MARIMBA), 0.28),
}
"""How each cue is made, and its peak."""


@functools.cache
def cue(name: Cue) -> Sound:
    make, peak = _RECIPES[name]
    wave = make()
    return faded(wave * peak / np.abs(wave).max(), 0.001, 0.01)
