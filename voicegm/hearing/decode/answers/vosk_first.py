"""Light hearing, for a slow machine: a word that Vosk is sure of is not put to Whisper.

Vosk has done most of its work by the time that a word ends, and Whisper can only start then.
"""

import math

from voicegm.core.speech import SAMPLE_RATE, Expectation, Hypothesis
from voicegm.hearing.decode.answers.evidence import decoy_grammar
from voicegm.hearing.decode.answers.vocabulary import is_lead_in, vocabulary_of
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.engines.recogniser import UNKNOWN
from voicegm.hearing.samples import Samples

LONGEST = 1.5
"""Seconds. More may hold a name or a second voice."""
LEAD = 2.5
"""By which its score must beat every other entry's. It must also beat the language's commonest words."""
PROBABILITY = 0.95


def hear_plain_word(engines: Engines, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
    """Nothing, unless hearing is light and this is plainly one expected word or phrase."""
    brief = expectation.kind in ("answer", "reply") and len(samples) <= LONGEST * SAMPLE_RATE
    if not (engines.light and engines.vosk and brief):
        return ()
    vocabulary = vocabulary_of(engines.whisper, expectation)
    listed, decoys = (engines.vosk.choose(samples, each) for each in (vocabulary.grammar, decoy_grammar()))
    if not listed or not (found := vocabulary.find(listed[0].text)):
        return ()
    (entry, wording), (text, score) = found, listed[0]
    words = entry.split()
    alone = text.endswith(entry) and all(map(is_lead_in, text.removesuffix(entry).split()))
    # Vosk cannot be trusted to count the words of "what what".
    if not alone or entry not in vocabulary.phrases or len(set(words)) < len(words):
        return ()
    for rival, rivals_score in listed:
        other = vocabulary.find(rival.replace(UNKNOWN, ""))
        if rivals_score > score - LEAD and (not other or other[0] != entry):
            return ()
    bar = score + math.log(len(vocabulary.grammar) / len(decoy_grammar()))
    if any(decoy.score > bar and not set(words) <= set(decoy.text.split()) for decoy in decoys):
        return ()
    return (Hypothesis(wording, PROBABILITY),)
