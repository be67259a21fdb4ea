"""Chooses a speech engine for each speaker, and renders words with it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import numpy as np
import soxr

from voicegm.core.effects import Words
from voicegm.core.script import Speaker
from voicegm.store import models
from voicegm.voice import espeak
from voicegm.voice.sound import RATE, Sound, silence, tidy
from voicegm.voice.text import is_call, sentences, speakable

Cast = Mapping[Speaker, Path]
"""The folder of each speaker's Piper voice. A speaker without one has the system's voice."""

MODELS: dict[Speaker, str] = {"host": "piper-ljspeech", "character": "piper-john"}
PACES: dict[Speaker, float] = {"host": 1.08, "character": 0.95}
"""The voices were trained on audiobooks: a host is brisker than that, and a pedant slower."""
SLOWEST, FASTEST = 0.5, 2.5
SENTENCE_GAP, CALL_GAP = 0.25, 0.04
CALL_SECONDS = 1.0
CALL_ATTEMPTS = 8


class Engine(Protocol):
    sample_rate: int

    def synthesise(self, text: str, speed: float) -> Sound: ...


def can_speak() -> bool:
    return espeak.installed()


def choose_cast(voice: str) -> Cast:
    """The Piper voices that are on this machine, unless the setting `voice` is "system"."""
    folders = {speaker: models.installed(name) for speaker, name in MODELS.items() if voice != "system"}
    return {speaker: folder for speaker, folder in folders.items() if folder}


class Voices:
    """Holds one speaker's engine at a time: each takes 90 MB, and a third of a second to load."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._loaded: dict[Speaker, Engine] = {}

    def load(self, speaker: Speaker) -> Engine:
        if speaker not in self._loaded:
            self._loaded.clear()
            if speaker in self._cast:
                from voicegm.voice.piper import Piper

                self._loaded[speaker] = Piper(self._cast[speaker])
            else:
                from voicegm.voice.system import SystemVoice

                self._loaded[speaker] = SystemVoice(speaker)
        return self._loaded[speaker]

    def render(self, words: Words) -> Sound:
        engine = self.load(words.speaker)
        speed = min(max(words.rate, SLOWEST), FASTEST) * PACES[words.speaker]
        if is_call(words.text):
            return _call(engine, words.text, speed)
        return _say(engine, words.text, speed, SENTENCE_GAP)


def _say(engine: Engine, text: str, speed: float, gap: float) -> Sound:
    parts = []
    for sentence in sentences(text):
        sound = engine.synthesise(speakable(sentence), speed)
        parts += [silence(gap), tidy(soxr.resample(sound, engine.sample_rate, RATE))]
    return np.concatenate([silence(0), *parts[1:]])


def _call(engine: Engine, text: str, speed: float) -> Sound:
    """Players answer over the end of a call, so it is kept within a second at any speaking rate."""
    for _ in range(CALL_ATTEMPTS):
        sound = _say(engine, text, speed, CALL_GAP)
        excess = len(sound) / RATE / CALL_SECONDS
        if excess <= 1:
            break
        speed = min(speed * excess * 1.05, FASTEST)
    return sound
