"""Gathers the evidence on the wake phrase, among hours of other talk.

Whisper is not asked for a transcript, only how likely it is that the sound opens with the phrase. That is one
short pass, and ordinary speech scores far below even a garbled call.
"""

import numpy as np

from voicegm.hearing.decode.evidence import Evidence, Fit
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples, frames_in

_SHORTEST = 0.75
"""Seconds, with the silence that comes at either end of an utterance."""
_HEAD, _TAIL = 2.0, 1.4
"""Seconds heard at the start of an utterance, and at the end of a longer one."""
_POSSIBLE = -18.0
"""The log probability from which the phrase is a candidate. Speech about other things stays below -20."""


def gather_call(engines: Engines, samples: Samples, evidence: Evidence) -> None:
    if evidence.seconds < _SHORTEST:
        return
    head, tail = frames_in(_HEAD), frames_in(_TAIL)
    windows = [samples[:head], samples[-tail:]] if len(samples) > head else [samples]
    readings = [engines.whisper.read(window) for window in windows]
    for phrase in evidence.expectation.phrases:
        fit, best = max((_opens_with(reading, phrase), at) for at, reading in enumerate(readings))
        if fit.start > _POSSIBLE:
            prompted = readings[best].prompted(f"{phrase.capitalize()}.")
            evidence.propose(phrase, "whisper").fits = {
                "clip": fit,
                "prompted": _opens_with(prompted, phrase),
            }
            if engines.vosk:
                evidence.passes["listed"] = engines.vosk.choose(windows[best], (phrase,))


def _opens_with(reading: Reading, phrase: str) -> Fit:
    """Whisper may put a comma after the greeting, and may take the rest for a name."""
    greeting, _, rest = phrase.partition(" ")
    forms = [f"{greeting}{comma} {name}".strip() for comma in ("", ",") for name in (rest, rest.title())]
    score = float(np.logaddexp.reduce(reading.score_start(forms)))
    return Fit(score, score)
