"""The operating system's own synthesiser, with a process for each sentence."""

import subprocess
import sys
import tempfile
from pathlib import Path

import soundfile
import soxr

from voicegm.core.script import Speaker
from voicegm.voice.sound import RATE, Sound

WORDS_A_MINUTE = 170
ESPEAK_VOICES: dict[Speaker, str] = {"host": "gmw/en-us", "character": "gmw/en-gb-x-rp"}
SIZES: dict[Speaker, float] = {"host": 1.0, "character": 0.85}
"""Played slower, any voice becomes a larger speaker's."""
_COMMAND = (sys.executable, "-P", "-m", "voicegm.voice.system_process")


class SystemVoice:
    sample_rate = RATE

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker

    def synthesise(self, text: str, speed: float) -> Sound:
        size = SIZES[self._speaker]
        with tempfile.TemporaryDirectory(prefix="voicegm-") as folder:
            path = Path(folder) / "line.wav"
            arguments = (str(path), ESPEAK_VOICES[self._speaker], str(round(WORDS_A_MINUTE * speed / size)))
            done = subprocess.run([*_COMMAND, *arguments], input=text.encode(), capture_output=True)
            if done.returncode:
                raise RuntimeError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
            samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        sound: Sound = soxr.resample(samples.mean(axis=1), rate * size, RATE)
        return sound
