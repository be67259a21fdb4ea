"""The baseline: Vosk as it comes, each of its words an answer by nobody in particular."""

import json
from functools import cache
from itertools import count

import numpy as np
import vosk

from tests.support.models import vosk_model_folder
from voicegm.core.events import Onset, Utterance
from voicegm.core.speech import SAMPLE_RATE, Heard


@cache
def _model():
    vosk.SetLogLevel(-1)
    return vosk.Model(str(vosk_model_folder()))


class StockListener:
    def __init__(self):
        self._kaldi = vosk.KaldiRecognizer(_model(), SAMPLE_RATE)
        self._kaldi.SetWords(True)
        self._ids, self._expectation, self._fed = count(), 0, 0.0
        self._held = None
        """An onset that holds the floor until the endpoint comes."""

    def expect(self, id, expectation, since):
        self._expectation = id

    def feed(self, samples, played, time):
        offset, self._fed = time - self._fed, self._fed + len(samples) / SAMPLE_RATE
        if not self._kaldi.AcceptWaveform((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()):
            if self._held is None and json.loads(self._kaldi.PartialResult())["partial"]:
                self._held = Onset(next(self._ids), time, self._expectation)
                return [self._held]
            return []
        held, self._held = self._held or Onset(next(self._ids), time, self._expectation), None
        events = []
        for word in json.loads(self._kaldi.Result()).get("result", []):
            onset = Onset(next(self._ids), offset + word["start"], held.expectation)
            events += [onset, Utterance(onset.id, offset + word["end"], Heard.exactly(word["word"]))]
        return [*events, Utterance(held.id, time, Heard())]
