"""The operating system's own synthesiser, with a process for each sentence, or else eSpeak NG."""

import subprocess
import sys
import tempfile
from pathlib import Path

import soundfile
import soxr

from voicegm.core.script import Speaker
from voicegm.voice import espeak
from voicegm.voice.sound import RATE, Sound

WORDS_A_MINUTE = 170
ESPEAK_VOICES: dict[Speaker, str] = {"host": "gmw/en-US", "character": "gmw/en-GB-x-rp"}
SIZES: dict[Speaker, float] = {"host": 1.0, "character": 0.85}
"""Played slower, any voice becomes a larger speaker's."""
_COMMAND = (sys.executable, "-P", "-m", "voicegm.voice.system_process")


class SystemVoice:
    sample_rate = RATE

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._failed = False

    def synthesise(self, text: str, speed: float) -> Sound:
        size, voice = SIZES[self._speaker], ESPEAK_VOICES[self._speaker]
        pace = round(WORDS_A_MINUTE * speed / size)
        spoken = None if self._failed else _by_the_system(text, voice, pace)
        self._failed = spoken is None
        samples, rate = spoken or (espeak.shared().speak(text, voice, pace), espeak.shared().sample_rate)
        sound: Sound = soxr.resample(samples, rate * size, RATE)
        return sound


def _by_the_system(text: str, voice: str, words_a_minute: int) -> tuple[Sound, int] | None:
    """None if it is broken, or speaks no English."""
    with tempfile.TemporaryDirectory(prefix="voicegm-") as folder:
        path = Path(folder) / "line.wav"
        command = [*_COMMAND, str(path), voice.lower(), str(words_a_minute)]
        try:
            subprocess.run(command, input=text.encode(), capture_output=True, check=True)
            samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        except (subprocess.CalledProcessError, soundfile.SoundFileError):
            return None
    return (samples.mean(axis=1), rate) if len(samples) else None
