"""The baseline: Vosk as it comes, with nothing known about what might be said."""

import json
from pathlib import Path

import numpy as np
import vosk

from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import Samples, frames_in, silence


class StockVosk:
    """Free dictation with the model's own settings and its own endpoint."""

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        self._recogniser = vosk.KaldiRecognizer(vosk.Model(str(folder)), SAMPLE_RATE)

    def transcribe(self, samples: Samples) -> str:
        sound = (np.clip(np.concatenate([samples, silence(0.3)]), -1, 1) * 32767).astype("<i2")
        block = frames_in(0.1)
        results = [
            self._recogniser.Result()
            for start in range(0, len(sound), block)
            if self._recogniser.AcceptWaveform(sound[start : start + block].tobytes())
        ]
        results.append(self._recogniser.FinalResult())
        return " ".join(" ".join(json.loads(result)["text"] for result in results).split())
