"""Hears the wake phrase among hours of other talk.

Whisper is not asked for a transcript, only how likely it is that the sound opens with the phrase. That is one
short pass, and ordinary speech scores far below even a garbled call. A second opinion settles the rest.
"""

from collections.abc import Sequence

import numpy as np

from voicegm.core.speech import Expectation, Hypothesis
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Whisper
from voicegm.hearing.samples import Samples, frames_in

_SHORTEST = 0.75
"""Seconds, with the silence that comes at either end of an utterance."""
_HEAD, _TAIL = 2.0, 1.4
"""Seconds heard at the start of an utterance, and at the end of a longer one."""
_SURE, _POSSIBLE = -8.0, -16.0
"""Log probabilities. Real speech about other things stays below -20."""
_SURE_WHEN_PROMPTED = -4.5


def hear_wake(engines: Engines, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
    if len(samples) < frames_in(_SHORTEST):
        return ()
    head, tail = frames_in(_HEAD), frames_in(_TAIL)
    windows = [samples[:head], samples[-tail:]] if len(samples) > head else [samples]
    for phrase in expectation.phrases:
        if any(_holds(engines, window, phrase) for window in windows):
            return (Hypothesis(phrase, 1.0),)
    return ()


def _holds(engines: Engines, samples: Samples, phrase: str) -> bool:
    score = _opens_with(engines.whisper, samples, phrase)
    if not _POSSIBLE < score < _SURE:
        return score >= _SURE
    if engines.vosk:
        return any(phrase in text for text, _ in engines.vosk.choose(samples, (phrase,))[:1])
    return _opens_with(engines.whisper, samples, phrase, f"{phrase.capitalize()}.") > _SURE_WHEN_PROMPTED


def _opens_with(whisper: Whisper, samples: Samples, phrase: str, prompt: str = "") -> float:
    reading = whisper.read(samples, prompt)
    forms = [whisper.tokens(f" {form}") for form in _spellings(phrase)]
    reading.after([tokens[:-1] for tokens in forms])
    scores = []
    for tokens in forms:
        rows = reading.after([tokens[:length] for length in range(len(tokens))])
        scores.append(sum(row[token] for row, token in zip(rows, tokens, strict=True)))
    return float(np.logaddexp.reduce(scores))


def _spellings(phrase: str) -> Sequence[str]:
    """Whisper may put a comma after the greeting, and may take the rest for a name."""
    greeting, _, rest = phrase.partition(" ")
    greetings = (greeting, greeting.capitalize(), f"{greeting.capitalize()},")
    return [f"{first} {name}".strip() for first in greetings for name in (rest, rest.title())]
