"""Listens again to a sentence that is no answer, with Whisper told what people ask of a host.

It then writes "can Mia have a head start" where it wrote "can we". It also echoes a prompt when it hears
nothing, so a new text counts only if it sounds like the first.
"""

import math
from collections import defaultdict

from voicegm.core.speech import Expectation, Hypothesis
from voicegm.hearing.decode.answers.hear import hear_answer
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.whisper import Reading
from voicegm.hearing.samples import Samples
from voicegm.language.normalise import normalise
from voicegm.language.sounds import sound_alike

_BEAM = 3
_WORDS = range(2, 13)
_LEAST_TALK = 0.15
_ALIKE = 0.5
_KEPT = 0.2
"""Of their probability, by the first texts."""


def hear_answer_or_request(
    engines: Engines, samples: Samples, expectation: Expectation, reading: Reading
) -> tuple[Hypothesis, ...]:
    found = hear_answer(engines, samples, expectation, reading)
    return found if engines.light else _with_request(reading, expectation, found)


def _with_request(
    reading: Reading, expectation: Expectation, found: tuple[Hypothesis, ...]
) -> tuple[Hypothesis, ...]:
    """An answer's probability is left as it is."""
    rule = expectation.rule
    if not (rule and expectation.primer and found and rule(found[0].text).kind == "ignore"):
        return found
    talk = [each for each in found if rule(each.text).kind == "ignore"]
    chance = sum(each.probability for each in talk)
    if chance < _LEAST_TALK or len(talk[0].text.split()) not in _WORDS:
        return found
    again = [
        (normalise(text), math.exp(score))
        for text, score in reading.prompted(expectation.primer).transcripts(_BEAM)
        if rule(text).kind in ("ignore", "command") and sound_alike(normalise(text), talk[0].text) >= _ALIKE
    ]
    if not (total := sum(odds for _, odds in again)):
        return found
    pooled: dict[str, float] = defaultdict(float)
    for each in found:
        pooled[each.text] += each.probability * (_KEPT if each in talk else 1)
    for text, odds in again:
        pooled[text] += (1 - _KEPT) * chance * odds / total
    return tuple(Hypothesis(text, pooled[text]) for text in sorted(pooled, key=lambda text: -pooled[text]))
