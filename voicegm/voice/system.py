"""The operating system's own synthesiser, through pyttsx3. Use it on a process's main thread only."""

import tempfile
import threading
from pathlib import Path

import pyttsx3
import soundfile
import soxr

from voicegm.core.script import Speaker
from voicegm.voice.sound import RATE, Sound

WORDS_A_MINUTE = 170
WRITE_SECONDS = 10
ESPEAK_VOICES: dict[Speaker, str] = {"host": "gmw/en-US", "character": "gmw/en-GB-x-rp"}
SIZES: dict[Speaker, float] = {"host": 1.0, "character": 0.85}
"""Played slower, any voice becomes a larger speaker's."""


class SystemVoice:
    sample_rate = RATE

    def __init__(self, speaker: Speaker) -> None:
        self._size = SIZES[speaker]
        self._engine = pyttsx3.init()
        voices = {voice.id.lower(): voice.id for voice in self._engine.getProperty("voices")}
        self._voice = voices.get(ESPEAK_VOICES[speaker].lower())

    def synthesise(self, text: str, speed: float) -> Sound:
        written = threading.Event()
        token = self._engine.connect("finished-utterance", lambda **_: written.set())
        with tempfile.TemporaryDirectory(prefix="voicegm-") as folder:
            path = Path(folder) / "line.wav"
            if self._voice:
                self._engine.setProperty("voice", self._voice)
            self._engine.setProperty("rate", round(WORDS_A_MINUTE * speed / self._size))
            self._engine.save_to_file(text, str(path))
            self._engine.runAndWait()
            written.wait(WRITE_SECONDS)  # With espeak, runAndWait can return before the file exists.
            self._engine.disconnect(token)
            samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        sound: Sound = soxr.resample(samples.mean(axis=1), rate * self._size, RATE)
        return sound
