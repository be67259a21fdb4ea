"""Reads from an utterance what shows who spoke: the voice itself, and its seat."""

from pathlib import Path

import numpy as np

from voicegm.core.speech import SAMPLE_RATE, Voice
from voicegm.hearing.engines.spectrogram import BANDS, HOP, spectrogram
from voicegm.hearing.samples import Samples, frames_in
from voicegm.hearing.speaker.direction import direction_of
from voicegm.hearing.speaker.encoder import VoiceEncoder

_STEP = frames_in(0.01)
_AUDIBLE = 0.003
"""Of the loudest step's power. Anything fainter is a pause."""
_SHORTEST = 0.08
_LONGEST = 3.0
_PIECE = 0.5
"""Seconds. The encoder hears length as well as voice, so long speech is cut to the length of an answer."""
_LEVEL = 0.05
"""The encoder also hears loudness, which says how near somebody sits and not who they are."""
_FINE_ORDER, _LIFTER = 20, 0.7


class VoiceReader:
    def __init__(self, encoder: VoiceEncoder | None) -> None:
        self._encoder = encoder

    @classmethod
    def load(cls, weights: Path | None) -> "VoiceReader":
        """Without weights it reads only the timbre and the seat."""
        return cls(VoiceEncoder(weights) if weights else None)

    def read(self, samples: Samples) -> Voice | None:
        """Takes frames by channels. Gives None if there is nothing to go by."""
        samples = samples[: frames_in(_LONGEST)]
        speech = _without_pauses(samples.mean(axis=1))
        seconds = len(speech) / SAMPLE_RATE
        if seconds < _SHORTEST:
            return None
        return Voice(self._embedding(speech), tuple(direction_of(samples).tolist()), seconds, _timbre(speech))

    def _embedding(self, speech: Samples) -> tuple[float, ...]:
        if self._encoder is None:
            return ()
        pieces = np.array_split(speech, max(1, round(len(speech) / frames_in(_PIECE))))
        total = np.sum([self._encoder.embed(piece * (_LEVEL / piece.std())) for piece in pieces], axis=0)
        return tuple((total / (np.linalg.norm(total) or 1)).tolist())


def _timbre(speech: Samples) -> tuple[float, ...]:
    """The cepstrum of the mean spectrum. Its broad shape depends on the word, and so counts for less."""
    bands = np.log(np.mean(10 ** (2 * spectrogram(speech, len(speech) // HOP)), axis=1))
    orders = np.arange(1, BANDS)
    cepstrum = (np.cos(np.outer(orders, np.arange(BANDS) + 0.5) * np.pi / BANDS) * bands).sum(axis=1)
    return tuple((cepstrum * np.minimum(orders / _FINE_ORDER, 1) ** _LIFTER / np.sqrt(BANDS / 2)).tolist())


def _without_pauses(samples: Samples) -> Samples:
    steps = samples[: len(samples) // _STEP * _STEP].reshape(-1, _STEP)
    power = steps.var(axis=1)
    return np.asarray(steps[power > _AUDIBLE * power.max(initial=0)].ravel())
