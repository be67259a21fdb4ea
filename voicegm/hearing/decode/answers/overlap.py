"""Finds the earlier of two answers that overlap on one microphone.

Given both at once, the recognisers often keep the later and drop the earlier. But the earlier one had the
microphone to itself at first. So when there are signs of two words, the opening is heard again on its own.
"""

from collections import defaultdict
from collections.abc import Container, Sequence

import numpy as np

from voicegm.core.speech import Expectation, Hypothesis
from voicegm.hearing.decode.answers import hear as answers
from voicegm.hearing.decode.answers.calibration import chances
from voicegm.hearing.decode.answers.evidence import Evidence
from voicegm.hearing.decode.answers.vocabulary import is_lead_in, vocabulary_of
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.samples import Samples, frames_in, silence
from voicegm.hearing.segment.activity import FRAME
from voicegm.hearing.segment.track import PRE_ROLL
from voicegm.language.sounds import phonemes, sound_alike

_OPENING = PRE_ROLL * FRAME + frames_in(0.37)
_FADE = frames_in(0.05)
_LONGEST = frames_in(1.8)
_CONTENDER, _FAINT_CONTENDER = 0.04, 0.003
"""The least probability at which a word is a sign of a second voice, alone and when Vosk heard two words."""
_ALIKE = 0.52
"""Two words this alike are one word misheard."""
_FIRST_SOUNDS = 3
_LEAST_SUPPORT = 0.4
"""From the opening alone."""
_MOST_BELIEF = 0.95


def hear_earliest(engines: Engines, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
    evidence = answers.evidence_for(engines, samples, expectation)
    probabilities = chances(evidence)
    found = answers.hypotheses(evidence.candidates, probabilities, expectation.names)
    # Without Vosk, an opening is so little evidence that the prior turns it into the right answer.
    if not found or not engines.vosk or len(samples) > _LONGEST:
        return found
    phrases = vocabulary_of(engines.whisper, expectation).phrases
    whole = _by_entry(evidence, probabilities)
    leader = max(whole, key=whole.__getitem__, default="")
    by_vosk = evidence.listed[0].text.split() if evidence.listed else []
    least = _FAINT_CONTENDER if len(by_vosk) > 1 else _CONTENDER
    rivals = [entry for entry in whole if whole[entry] >= least and _differs(entry, leader, phrases)]
    # Whisper writes adjectives down. A word before the answer that it left out is another voice.
    dropped = by_vosk[0] if by_vosk[1:] == [leader] == [found[0].text] and not is_lead_in(by_vosk[0]) else ""
    if leader not in phrases or not (rivals or dropped):
        return found
    early = answers.evidence_for(engines, _opening(samples), expectation)
    opening = _by_entry(early, chances(early))
    rivals += [e for e in opening if _differs(e, leader, phrases) and sound_alike(e, dropped) >= _ALIKE]
    first = max([leader, *rivals], key=opening.__getitem__)
    if opening[first] < _LEAST_SUPPORT:
        return found
    other = leader if first != leader else max(rivals, key=whole.__getitem__, default="")
    belief = min(whole[first] + whole[other], whole[first] + opening[first], _MOST_BELIEF)
    return (Hypothesis(first, belief),) if belief > whole[first] else found


def _differs(entry: str, leader: str, phrases: Container[str]) -> bool:
    starts_alike = set(phonemes(entry)[:_FIRST_SOUNDS]) & set(phonemes(leader)[:_FIRST_SOUNDS])
    return entry in phrases and (not starts_alike or sound_alike(entry, leader) < _ALIKE)


def _by_entry(evidence: Evidence, probabilities: Sequence[float]) -> defaultdict[str, float]:
    pairs = zip(evidence.candidates, probabilities, strict=True)
    return defaultdict(float, {candidate.entry: chance for candidate, chance in pairs if candidate.entry})


def _opening(samples: Samples) -> Samples:
    head = samples[:_OPENING]
    fade = np.minimum(1, np.arange(len(head), 0, -1) / _FADE)
    return np.concatenate([head * fade, silence(0.12)], dtype=np.float32)
